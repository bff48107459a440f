package engine_test

import (
	"fmt"

	"permplay/engine"
	"permplay/engine/scenario"
)

func Example() {
	policy := engine.Load(&scenario.Scenario{Settings: map[scenario.Scope]string{
		scenario.Project: `{"permissions": {"allow": ["Bash(npm test *)"], "deny": ["Bash(git push *)"]}}`,
	}})
	for _, command := range []string{"npm test", "npm test && git push origin"} {
		result := policy.Decide(scenario.Bash(command), nil)
		fmt.Println(result.Decision(), "by", result.Steps[result.Cause].Rule.Text)
	}
	// Output:
	// allow by Bash(npm test *)
	// deny by Bash(git push *)
}
