package library

import "golang.org/x/sys/unix"

var terminalRequests = map[string]int{"TIOCGETA": unix.TIOCGETA, "TIOCSETA": unix.TIOCSETA}
