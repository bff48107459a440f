package readonly

// programEntries lists every read-only command but git's.
var programEntries = []Entry{
	{Name: "basename", Form: AnyArguments, Globs: true},
	{Name: "cat", Form: AnyArguments, Globs: true},
	{Name: "cmp", Form: AnyArguments, Globs: true},
	{Name: "column", Form: AnyArguments, Globs: true},
	{Name: "cut", Form: AnyArguments, Globs: true},
	{Name: "df", Form: AnyArguments, Globs: true},
	{Name: "diff", Form: AnyArguments, Globs: true},
	{Name: "dirname", Form: AnyArguments, Globs: true},
	{Name: "du", Form: AnyArguments, Globs: true},
	{Name: "echo", Form: AnyArguments, Globs: true},
	{Name: "head", Form: AnyArguments, Globs: true},
	{Name: "hexdump", Form: AnyArguments, Globs: true},
	{Name: "ls", Form: AnyArguments, Globs: true},
	{Name: "nl", Form: AnyArguments, Globs: true},
	{Name: "od", Form: AnyArguments, Globs: true},
	{Name: "readlink", Form: AnyArguments, Globs: true},
	{Name: "realpath", Form: AnyArguments, Globs: true},
	{Name: "rev", Form: AnyArguments, Globs: true},
	{Name: "stat", Form: AnyArguments, Globs: true},
	{Name: "strings", Form: AnyArguments, Globs: true},
	{Name: "tac", Form: AnyArguments, Globs: true},
	{Name: "tail", Form: AnyArguments, Globs: true},
	{Name: "tr", Form: AnyArguments, Globs: true},
	{Name: "wc", Form: AnyArguments, Globs: true},

	{Name: "cal", Form: AnyArguments},
	{Name: "comm", Form: AnyArguments},
	{Name: "expand", Form: AnyArguments},
	{Name: "expr", Form: AnyArguments},
	{Name: "false", Form: AnyArguments},
	{Name: "fmt", Form: AnyArguments},
	{Name: "fold", Form: AnyArguments},
	{Name: "free", Form: AnyArguments},
	{Name: "groups", Form: AnyArguments},
	{Name: "id", Form: AnyArguments},
	{Name: "locale", Form: AnyArguments},
	{Name: "nproc", Form: AnyArguments},
	{Name: "numfmt", Form: AnyArguments},
	{Name: "paste", Form: AnyArguments},
	{Name: "pr", Form: AnyArguments},
	{Name: "seq", Form: AnyArguments},
	{Name: "sleep", Form: AnyArguments},
	{Name: "true", Form: AnyArguments},
	{Name: "tsort", Form: AnyArguments},
	{Name: "type", Form: AnyArguments},
	{Name: "uname", Form: AnyArguments},
	{Name: "unexpand", Form: AnyArguments},
	{Name: "uptime", Form: AnyArguments},

	{Name: "cd", Form: AnyArguments, Globs: true, Condition: OneFolder},
	{Name: "docker images", Form: AnyArguments, Condition: LocalDaemon},
	{Name: "docker ps", Form: AnyArguments, Condition: LocalDaemon},
	{Name: "find", Form: AnyArguments, Condition: NoAction},
	{Name: "history", Form: AnyArguments, Condition: OneNumber},
	{Name: "ifconfig", Form: AnyArguments, Condition: OneInterface},
	{Name: "jq", Form: AnyArguments, Condition: PlainFilter},
	{Name: "printf", Form: AnyArguments, Condition: PlainPrintf},
	{Name: "sed", Form: AnyArguments, Condition: PrintingScript},
	{Name: "uniq", Form: AnyArguments, Condition: NoFiles},

	{Name: "arch --help", Form: Exact},
	{Name: "arch -h", Form: Exact},
	{Name: "arch", Form: Exact},
	{Name: "claude --help", Form: Exact},
	{Name: "claude -h", Form: Exact},
	{Name: "ip addr", Form: Exact},
	{Name: "node --version", Form: Exact},
	{Name: "node -v", Form: Exact},
	{Name: "pwd", Form: Exact},
	{Name: "python --version", Form: Exact},
	{Name: "python3 --version", Form: Exact},
	{Name: "whoami", Form: Exact},

	{Name: "base64", FlagsAfterDashes: true, Flags: `
		-b=N -d -D -h -i=S -w=N --break=N --decode --help --ignore-garbage --input=S --version --wrap=N`},
	{Name: "date", Condition: FormatsDate, Flags: `
		-d=S -I -r=S -R -u --date=S --debug --help --iso-8601=S --reference=S --rfc-3339=S --rfc-email
		--universal --utc --version`},
	{Name: "docker inspect", Condition: LocalDaemon, Flags: `-f=S -s --format=S --size --type=S`},
	{Name: "docker logs", Condition: LocalDaemon, Flags: `
		-f -n=S -t --details --follow --since=S --tail=S --timestamps --until=S`},
	{Name: "egrep", Globs: true, Condition: OneLine, Flags: grepFlags},
	{Name: "fd", Condition: NoFlagAsOperand, Flags: fdFlags},
	{Name: "fdfind", Condition: NoFlagAsOperand, Flags: fdFlags},
	{Name: "fgrep", Globs: true, Condition: OneLine, Flags: grepFlags},
	{Name: "file", Flags: `
		-0 -b -c -F=S -h -i -k -l -L -n -p -r -s -v --apple --brief --check-encoding --dereference --exclude=S
		--exclude-quiet=S --help --keep-going --list --mime --mime-encoding --mime-type --no-buffer
		--no-dereference --preserve-date --print0 --raw --separator=S --special-files --version`},
	{Name: "grep", Globs: true, Condition: OneLine, Flags: grepFlags},
	{Name: "help", Condition: NamesPage, Flags: `-d`},
	{Name: "hostname", Condition: OnlyUnquotedFlags, Flags: `
		-a -A -d -f -h -i -I -s -v -V --alias --all-fqdns --all-ip-addresses --domain --fqdn --help --ip-address
		--long --short --version`},
	{Name: "lsof", FlagsAfterDashes: true, Condition: NumericHost, Flags: `
		-a -A=S -b -c=S -C -d=S -e=S -E -F -g -h -H -i -k=S -K -l -L -n -N -o -O -p=S -P -Q -r -R -s -S -t -T
		-u=S -U -v -V -x -X`},
	{Name: "man", Condition: NamesPage, Flags: `
		-a -d -f -h -k -s=S -S=S -w --all --apropos --whatis`},
	{Name: "md5sum", Globs: true, Flags: checksumFlags},
	{Name: "netstat", Flags: `-a -f=S -g -i -I=S -l -L -m -n -r -s -v`},
	{Name: "pgrep", Flags: `
		-a -c -d=S -f -F=S -g=S -G=S -i -l -L -n -o -O=S -P=S -r=S -s=S -t=S -u=S -U=S -v -V -w -x --count
		--delimiter=S --euid=S --exact --full --group=S --help --ignore-case --inverse --lightweight --list-full
		--list-name --logpidfile --newest --ns=S --nslist=S --older=S --oldest --parent=S --pgroup=S --pidfile=S
		--runstates=S --session=S --terminal=S --uid=S --version`},
	{Name: "ps", FlagsAfterDashes: true, Condition: NoEnvironment, Flags: `
		-a -A -c -C=S -d -e -f -F -g=S -G=S -H -j -l -L -m -n=S -N -p=S -q=S -s=S -t=S -T -u=S -U=S -V -w -y
		--deselect --forest --headers --help --info --no-headers --pid=S --quick-pid=S --sid=S --sort=S --tty=S
		--user=S --version --width=N`},
	{Name: "rg", Condition: OneLine, Flags: `
		-a -A=N -B=N -c -C=N -d=N -e=S -f=S -F -g=S -h -H -i -l -L -m=N -n -o -q -S -t=S -T=S -u -v -w
		--after-context=N --before-context=N --color=S --column --context=N --count --debug --files-with-matches
		--files-without-match --fixed-strings --follow --glob=S --heading --help --hidden --ignore-case
		--invert-match --json --line-number --max-count=N --max-depth=N --no-heading --no-ignore --only-matching
		--quiet --regexp=S --smart-case --stats --text --type=S --type-list --type-not=S --version --word-regexp`},
	{Name: "sha1sum", Globs: true, Flags: checksumFlags},
	{Name: "sha256sum", Globs: true, Flags: checksumFlags},
	{Name: "sort", Flags: `
		-b -c -C -d -f -g -h -i -k=S -m -M -n -r -R -s -S=S -t=S -u -V -z --batch-size=N --buffer-size=S --check
		--dictionary-order --field-separator=S --general-numeric-sort --help --human-numeric-sort --ignore-case
		--ignore-leading-blanks --ignore-nonprinting --key=S --merge --month-sort --numeric-sort --parallel=N
		--random-sort --reverse --sort=S --stable --unique --version --version-sort --zero-terminated`},
	{Name: "ss", Condition: NumericFilter, Flags: `
		-0 -4 -6 -a -A=S -b -d -e -E -f=S -h -H -i -l -m -M -n -o -O -p -s -S -t -u -V -w -x -z -Z --all --bpf
		--cgroup --context --contexts --dccp --events --extended --family=S --help --inet-sockopt --info --ipv4
		--ipv6 --listening --memory --mptcp --no-header --numeric --oneline --options --packet --processes
		--query=S --raw --sctp --socket=S --summary --tcp --tipc --tipcinfo --tos --udp --unix --version --vsock`},
	{Name: "test", FlagsAfterDashes: true, Condition: NoSubscript, Flags: `
		-b=S -c=S -d=S -e=S -ef=S -eq=N -f=S -g=S -G=S -ge=N -gt=N -h=S -k=S -L=S -le=N -lt=N -n=S -N=S -ne=N
		-nt=S -O=S -ot=S -p=S -r=S -s=S -S=S -t=N -u=S -w=S -x=S -z=S`},
	{Name: "tput", Condition: HarmlessCapability, Flags: `-T=S -V -x`},
	{Name: "tree", Condition: NoFlagAsOperand, Flags: `
		-a -A -c -C -d -D -f -F -g -h -H=S -i -I=S -J -l -L=N -n -N -p -P=S -q -Q -r -s -S -t -T=S -u -U -v -x
		-X --authority=S --charset=S --device --dirsfirst --du --fflinks --filelimit=N --filesfirst --fromfile
		--fromtabfile --gitfile=S --gitignore --help --hintro=S --houtro=S --hyperlink --ignore-case --info
		--infofile=S --inodes --matchdirs --metafirst --nolinks --noreport --prune --scheme=S --si --sort=S
		--timefmt=S --version`},
	{Name: "which", Flags: `
		-a -p -s -v -V -w --all --help --show-dot --show-tilde --skip-alias --skip-dot --skip-functions
		--skip-tilde --version`},
	{Name: "xargs", Condition: PrintingTarget, Flags: `-0 -d=C -E=EOF -I={} -L=N -n=N -P=N -r -t -x`},
}

const checksumFlags = `
	-b -c -t -w -z --binary --check --help --ignore-missing --quiet --status --strict --tag --text --version
	--warn --zero`

const fdFlags = `
	-0 -1 -a -c=S -d=N -e=S -E=S -F -g -h -H -i -I -j=N -L -o=S -p -q -s -S=S -t=S -V --absolute-path
	--and=S --base-directory=S --batch-size=N --case-sensitive --changed-before=S --changed-within=S
	--color=S --exact-depth=N --exclude=S --extension=S --fixed-strings --follow --format=S --full-path
	--glob --help --hidden --hyperlink=S --ignore-case --ignore-file=S --max-depth=N --max-results=N
	--min-depth=N --no-ignore --no-ignore-parent --no-ignore-vcs --no-require-git --one-file-system
	--owner=S --path-separator=S --print0 --prune --quiet --regex --search-path=S --show-errors --size=S
	--strip-cwd-prefix --threads=N --type=S --version`

const grepFlags = `
	-a -A=N -b -B=N -c -C=N -d=S -D=S -e=S -E -f=S -F -G -h -H -i -I -l -L -m=N -n -o -P -q -r -R -s -T -u
	-U -v -V -w -x -z -Z --after-context=N --basic-regexp --before-context=N --binary --binary-files=S
	--byte-offset --color=S --colour=S --context=N --count --dereference-recursive --devices=S
	--directories=S --exclude=S --exclude-dir=S --exclude-from=S --extended-regexp --file=S
	--files-with-matches --files-without-match --fixed-strings --group-separator=S --help --ignore-case
	--include=S --initial-tab --invert-match --label=S --line-buffered --line-number --line-regexp
	--max-count=N --no-filename --no-group-separator --no-ignore-case --no-messages --null --null-data
	--only-matching --perl-regexp --quiet --recursive --regexp=S --silent --text --unix-byte-offsets
	--version --with-filename --word-regexp`
