package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
)

// A Connection is the content of the file in which Jupyter tells a kernel where to listen.
type Connection struct {
	Transport       string `json:"transport"`
	IP              string `json:"ip"`
	ShellPort       int    `json:"shell_port"`
	ControlPort     int    `json:"control_port"`
	StdinPort       int    `json:"stdin_port"`
	IOPubPort       int    `json:"iopub_port"`
	HeartbeatPort   int    `json:"hb_port"`
	Key             string `json:"key"`
	SignatureScheme string `json:"signature_scheme"`
	CurvePublicKey  string `json:"curve_publickey"`
	CurveSecretKey  string `json:"curve_secretkey"`
}

// ReadConnection reads a connection file and refuses one that the kernel cannot honour.
func ReadConnection(path string) (Connection, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Connection{}, err
	}
	c := Connection{Transport: "tcp", SignatureScheme: "hmac-sha256"}
	if err = json.Unmarshal(text, &c); err == nil {
		err = c.check()
	}
	if err != nil {
		return Connection{}, fmt.Errorf("connection file %s: %w", path, err)
	}
	return c, nil
}

func (c Connection) check() error {
	switch {
	case c.CurvePublicKey != "" || c.CurveSecretKey != "":
		return errors.New("CURVE encryption is not supported; turn it off for this kernel, or use the ipc transport")
	case c.Transport != "tcp" && c.Transport != "ipc":
		return fmt.Errorf("transport %q is neither tcp nor ipc", c.Transport)
	case c.IP == "":
		return errors.New("ip is missing")
	case min(c.ShellPort, c.ControlPort, c.StdinPort, c.IOPubPort, c.HeartbeatPort) <= 0:
		return errors.New("each of shell_port, control_port, stdin_port, iopub_port and hb_port needs a number")
	}
	return nil
}

// Address returns the arguments of net.Listen for one of the connection's ports.
func (c Connection) Address(port int) (network, address string) {
	if c.Transport == "ipc" {
		return "unix", c.IP + "-" + strconv.Itoa(port)
	}
	host := c.IP
	if host == "*" { // ZeroMQ's spelling
		host = "0.0.0.0"
	}
	return "tcp", net.JoinHostPort(host, strconv.Itoa(port))
}
