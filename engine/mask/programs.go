package mask

import (
	"strings"

	"permplay/engine/internal/ascii"
	"permplay/engine/span"
)

// passwordFlags lists the flags, with no telling name, through which a program takes a secret.
// After "-p=" the value must be attached; after "-u:" it is a user, a colon and the secret.
func passwordFlags(program string) string {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "7z", "rar", "unrar":
		return "-p="
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "cypher-shell", "unlock-keychain":
		return "-p"
	case "sqlcmd", "bcp", "zip", "unzip", "ipmitool":
		return "-P"
	case "curl":
		return "-u: -U: --user: --proxy-user: -b"
	case "http", "https", "xh":
		return "-a:"
	case "redis-cli", "valkey-cli":
		return "-a"
	case "ldapsearch", "ldapadd", "ldapmodify", "add-generic-password":
		return "-w"
	case "ssh-keygen":
		return "-N -P"
	case "openssl":
		return "-k -passin: -passout:"
	case "secret":
		return "-b --body --value"
	case "IDENTIFIED", "identified":
		return "BY by"
	}
	return ""
}

// programArguments finds secrets that only the program's name gives away: mysql -px, curl -u me:x,
// and echo x | sudo -S.
func (f *finder) programArguments() {
	var c commandSoFar
	for i := 0; i < len(f.text); {
		start := i
		if i = until(f.text, i, " \t\r\n;&|()\"'`"); i > start {
			i = max(i, f.argument(&c, span.Span{Start: start, End: i}))
			continue
		}
		if separator := f.text[i]; separator == '|' {
			c = commandSoFar{echoed: c.echoed}
		} else if ascii.OneOf(separator, ";&") || separator == '\n' && c.previous != `\` {
			c = commandSoFar{}
		}
		i++
	}
}

// commandSoFar is what the earlier words of a command said.
type commandSoFar struct {
	flags, previous string
	// echoed is what the pipeline feeds the command, and readsSecret is set if the command takes that as one.
	echoed            span.Span
	sudo, readsSecret bool
}

// argument looks at one word, and returns the end of the value that it introduces, if any.
func (f *finder) argument(c *commandSoFar, where span.Span) int {
	word := where.In(f.text)
	next := func() (value span.Span) {
		if isBlank(at(f.text, where.End)) {
			value, _ = valueAt(f.text, skip(f.text, where.End, isBlank))
		}
		return value
	}
	var secret span.Span
	switch {
	case word == "echo", word == "printf", word == "-n" && c.previous == "echo":
		c.echoed = next()
	case word == "-S" && c.sudo, ascii.Listed("--password-stdin --with-token chpasswd", word):
		secret, c.echoed, c.readsSecret = c.echoed, span.Span{}, true
	case word == "<<<" && c.readsSecret, word == "ConvertTo-SecureString", word == "login" && c.previous == "vault":
		secret = next()
	case word == "htpasswd":
		secret = f.batchPassword(where.End)
	case c.flags != "":
		secret = f.flagValue(c.flags, word, where.Start)
	}
	if own := passwordFlags(strings.TrimSuffix(baseName(word), ".exe")); own != "" {
		c.flags = own
	} else if word == "ssh" || word == "scp" {
		c.flags = "" // the command that sshpass runs has a -p of its own
	}
	c.previous, c.sudo = word, word == "sudo" || c.sudo && word[0] == '-'
	if secret.Empty() || isReference(secret.In(f.text)) || f.text[secret.Start] == '-' {
		return secret.End
	}
	return f.addWord(secret)
}

// flagValue returns the secret that the word at start introduces, if it is one of the flags.
func (f *finder) flagValue(flags, word string, start int) span.Span {
	flag, _, _ := strings.Cut(word, "=")
	if len(word) > 2 && word[0] == '-' && word[1] != '-' && !ascii.Listed(flags, flag+":") {
		flag = word[:2]
	}
	i := start + len(flag)
	if last := "-" + word[len(word)-1:]; word[0] == '-' && all(word[1:], ascii.IsLetter) && ascii.Listed(flags, last+":") {
		flag, i = last, start+len(word) // the last of several letters, as in curl -fsSu
	}
	pair := ascii.Listed(flags, flag+":")
	if pair || ascii.Listed(flags, flag) {
		i = skip(f.text, i+prefixLength(f.text[i:], "="), isBlank)
	} else if !ascii.Listed(flags, flag+"=") {
		return span.Span{}
	}
	if at(f.text, i) == '-' {
		return span.Span{}
	}
	where, _ := valueAt(f.text, i)
	value := where.In(f.text)
	user, password, hasColon := strings.Cut(value, ":")
	switch {
	case pair:
		where.Start += len(user) + 1
	case hasColon && all(user+password, ascii.IsDigit), flag == "-b" && strings.HasSuffix(value, ".txt"):
		where.Start = where.End // a port mapping or a cookie jar
	}
	return where
}

// batchPassword returns the password among htpasswd's arguments, which start at i. With -b it is the last one.
func (f *finder) batchPassword(i int) span.Span {
	const mostArguments = 10
	var last span.Span
	batch, operands := false, 0
	for range mostArguments {
		where, quoted := valueAt(f.text, skip(f.text, i, isBlank))
		if !isBlank(at(f.text, i)) || where.Empty() && !quoted || at(f.text, where.End) == '>' && all(where.In(f.text), ascii.IsDigit) {
			break
		}
		if word := where.In(f.text); at(word, 0) == '-' {
			batch = batch || strings.Contains(word, "b")
		} else {
			last, operands = where, operands+1
		}
		i = skip(f.text, where.End, isQuoting)
	}
	if !batch || operands < 2 {
		return span.Span{}
	}
	return last
}
