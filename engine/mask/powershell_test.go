package mask

import (
	"strings"
	"testing"

	"permplay/engine/rule"
	"permplay/engine/scenario"
	"permplay/engine/tool"
)

func TestPowerShellIsMaskedInCallsAndInRules(t *testing.T) {
	for _, line := range []string{
		`$env:DB_PASSWORD = '«marigold»'; npm test`,
		`$env:STRIPE="«purplemonkey»"; dotnet run`,
		`$pw = ConvertTo-SecureString "«Autumn#2031»" -AsPlainText -Force`,
		`ConvertTo-SecureString -String '«dragonfly»' -AsPlainText`,
		`'«nightowl»' | ConvertTo-SecureString -AsPlainText -Force`,
		`Invoke-RestMethod https://example.com -Headers @{ Authorization = "Bearer «abc123def456»" }`,
		`irm https://example.com -Headers @{'X-Api-Key'='«starlight»'}`,
		`Invoke-Sqlcmd -Username sa -Password «lighthouse» -Query "select 1"`,
		`Invoke-Sqlcmd -Password:«whiskers»`,
		`Invoke-Sqlcmd -ConnectionString "Server=db;User Id=sa;Password=«cornflakes»;"`,
		`[Environment]::SetEnvironmentVariable('API_TOKEN', '«tangerine»', 'User')`,
		`setx GITHUB_TOKEN «bluebird»`,
		`Set-Item Env:NPM_TOKEN «foxtrot»`,
		`Set-Secret -Name Deploy -Secret '«pineapple»'`,
		`Publish-Module -Name Shop -NuGetApiKey «mockingbird»`,
		`dotnet user-secrets set "Db:Password" "«butterfly»"`,
		`Get-Content C:\Users\«annelise»\notes.txt`,
	} {
		secret := unmarked(anyMark.FindString(line))
		inCall := &scenario.Scenario{Calls: []scenario.Call{scenario.NewCall(tool.PowerShell, unmarked(line))}}
		inRule := &scenario.Scenario{AllowedTools: []string{rule.Format(tool.PowerShell, unmarked(line))}}
		for _, s := range []*scenario.Scenario{inCall, inRule} {
			if masked := maskedStably(t, s).JSON().Compact(); strings.Contains(masked, secret) {
				t.Errorf("%s leaks in %s", secret, masked)
			}
		}
	}
}

func TestEverydayPowerShellIsLeftAlone(t *testing.T) {
	for _, line := range []string{
		`Get-ChildItem -Path src -Recurse -Filter *.ts | Select-Object -ExpandProperty FullName`,
		`Remove-Item .\dist -Recurse -Force -ErrorAction SilentlyContinue`,
		`Get-Process | Where-Object { $_.CPU -gt 10 } | Format-Table -AutoSize`,
		`New-Item -ItemType Directory -Path build | Out-Null; $env:NODE_ENV = "test"; exit $LASTEXITCODE`,
		`Invoke-WebRequest -Uri http://localhost:3000 -UseBasicParsing | ConvertTo-Json -Depth 5`,
	} {
		s := &scenario.Scenario{Calls: []scenario.Call{scenario.NewCall(tool.PowerShell, line)}}
		if got := maskedStably(t, s).Calls[0].Subject(); got != line {
			t.Errorf("got %s", got)
		}
	}
}
