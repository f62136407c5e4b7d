package e2e

import (
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"

	"example.com/lib3d-kernel/kernel/internal/testbed"
)

//go:embed driver.py
var driverSource string

// An Object is a JSON object.
type Object = map[string]any

// A driver is the one Python process that holds every test's jupyter_client.
type driver struct {
	mu       sync.Mutex
	cmd      *exec.Cmd
	commands io.WriteCloser
	answers  *json.Decoder
}

var client driver

func (d *driver) start(bed *testbed.Testbed) (err error) {
	cmd := bed.Command("python", "-c", driverSource)
	cmd.Stderr = os.Stderr
	if d.commands, err = cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	d.cmd, d.answers = cmd, json.NewDecoder(answers)
	return cmd.Start()
}

func (d *driver) call(bed *testbed.Testbed, kernel, command string, arguments Object, result any) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.cmd == nil {
		if err := d.start(bed); err != nil {
			return err
		}
	}
	if err := json.NewEncoder(d.commands).Encode(Object{"kernel": kernel, "command": command, "arguments": arguments}); err != nil {
		return err
	}
	answer := struct {
		Result  any
		Failure string
	}{Result: result}
	if err := d.answers.Decode(&answer); err != nil || answer.Failure == "" {
		return err
	}
	return errors.New(answer.Failure)
}

func (d *driver) stop() {
	if d.cmd != nil {
		d.commands.Close()
		d.cmd.Wait()
	}
}
