package recorder

import (
	"errors"
	"fmt"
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

// drive is the jail's first program. It runs the CLI through the scenario and prints its events.
// The jail, and all that runs in it, ends when it returns.
func drive() error {
	s, err := jailedScenario()
	if err != nil {
		return err
	}
	if err := layOut(s); err != nil {
		return err
	}
	api := &model{calls: s.Calls}
	cli := exec.Command(cliPath, cliArguments(s)...)
	cli.Dir, cli.Env = disk.New(s).Cwd, append(cliEnvironment(httptest.NewServer(api).URL), powerShellEnvironment(s)...)
	if s.StartedBy() == scenario.Terminal {
		err = runInTerminal(cli, api, answerDelay(s))
	} else {
		err = runHeadless(cli, answerDelay(s))
	}
	if line, missing := os.ReadFile(strayPath); missing == nil {
		return fmt.Errorf("the CLI wanted to run a line that is neither a hook nor a call: %s", line)
	}
	return errors.Join(err, parserFailure())
}

func answerDelay(s *scenario.Scenario) time.Duration {
	if strings.Contains(s.JSON().Compact(), "PermissionRequest") {
		return promptDelay
	}
	return 0
}
