package recorder

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"time"
)

// runHeadless runs the CLI without a terminal, and passes its events out.
func runHeadless(cli *exec.Cmd, delay time.Duration) error {
	input, err := cli.StdinPipe()
	if err != nil {
		return err
	}
	output, err := cli.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cli.Start(); err != nil {
		return err
	}
	return converse(input, io.TeeReader(output, os.Stdout), delay)
}

// converse plays the user until the session's result, or until the CLI ends without one.
func converse(cli io.Writer, output io.Reader, delay time.Duration) error {
	// A failed write means that the CLI has ended, which the reading side sees too.
	send := func(message object) { _, _ = io.WriteString(cli, encode(message)+"\n") }
	send(object{"type": "user", "message": object{"role": "user", "content": opening}})
	for events := json.NewDecoder(output); events.More(); {
		var e event
		if err := events.Decode(&e); err != nil {
			return err
		}
		switch e.Type {
		case "result":
			return nil
		case "control_request":
			refusal := object{"subtype": "success", "request_id": e.RequestID, "response": object{"behavior": "deny", "message": declined}}
			time.AfterFunc(delay, func() { send(object{"type": "control_response", "response": refusal}) })
		}
	}
	return nil
}
