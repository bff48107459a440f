# Parses each {"line": …} of the input, and prints it in the form that pwsh_test.go compares. Nothing is run.
using namespace System.Management.Automation.Language

while ($null -ne ($json = [Console]::In.ReadLine())) {
  $line = [Text.Json.JsonDocument]::Parse($json).RootElement.GetProperty('line').GetString()
  $errors = $null
  $tree = [Parser]::ParseInput($line, [ref]$null, [ref]$errors)
  $commands = [Collections.Generic.List[string[]]]::new()
  if (-not $errors) {
    foreach ($command in $tree.FindAll({ $args[0] -is [CommandAst] }, $true) | Sort-Object { $_.Extent.StartOffset }) {
      $words = foreach ($word in $command.CommandElements) {
        if ($word -is [StringConstantExpressionAst]) { $word.Value } else { $word.Extent.Text }
      }
      $commands.Add(@($command.Extent.Text) + $words)
    }
  }
  @{ line = $line; malformed = [bool]$errors; commands = $commands } | ConvertTo-Json -Compress -Depth 3
}
