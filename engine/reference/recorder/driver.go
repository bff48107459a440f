package recorder

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"time"

	"permplay/engine/internal/disk"
	"permplay/engine/scenario"
)

// declined is what the stand-in for the user answers to every prompt.
const declined = "The recorder declines."

// promptDelay is how long a PermissionRequest hook has to answer a prompt before we do.
const promptDelay = 1500 * time.Millisecond

// drive is the jail's first program. It runs the CLI through the scenario and passes its events out.
// The jail, and all that runs in it, ends when it returns.
func drive() error {
	s, err := jailedScenario()
	if err != nil {
		return err
	}
	if err := layOut(s); err != nil {
		return err
	}
	api := httptest.NewServer(model{s.Calls})
	cli := exec.Command(cliPath, cliArguments(s)...)
	cli.Dir, cli.Env = disk.New(s).Cwd, cliEnvironment(api.URL)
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
	if err := converse(input, io.TeeReader(output, os.Stdout), answerDelay(s)); err != nil {
		return err
	}
	if line, err := os.ReadFile(strayPath); err == nil {
		return fmt.Errorf("the CLI wanted to run a line that is no hook of the settings: %s", line)
	}
	return nil
}

func answerDelay(s *scenario.Scenario) time.Duration {
	for _, text := range s.Settings {
		if strings.Contains(text, "PermissionRequest") {
			return promptDelay
		}
	}
	return 0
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
