package library

import "golang.org/x/sys/unix"

var terminalRequests = map[string]int{"TCGETS": unix.TCGETS, "TCSETS": unix.TCSETS}
