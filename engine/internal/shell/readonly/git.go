package readonly

import (
	"slices"
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	builtInFormats        = "oneline short medium full fuller email raw"
	signaturePlaceholders = "%G,%+G,%-G,% G,%(signature,%(*signature"
	reflogWrites          = "delete drop exists expire write"
)

// listsRefs refuses a name that git branch or git tag would create.
func listsRefs(items []item, branches bool) Verdict {
	listing, lastFlag := false, ""
	for _, it := range items {
		if it.flag != "" {
			lastFlag = it.flag
			short := !strings.HasPrefix(it.flag, "--")
			listing = listing || it.flag == "--list" || short && strings.Contains(it.flag, "l")
			continue
		}
		filtering := branches && ascii.Listed("--merged --no-merged", lastFlag)
		if !listing && !filtering && it.value != "" && it.value != "-" {
			return refused(it.value)
		}
	}
	return accepted
}

// plainFormat refuses formats that would run gpg, and names of formats that a repository could define.
func plainFormat(args []string) Verdict {
	for i, arg := range args {
		flag, value, attached := strings.Cut(arg, "=")
		if !attached && i+1 < len(args) {
			value = args[i+1]
		}
		switch {
		case strings.Contains(arg, "%") && checksSignature(arg):
			return refused(arg)
		case ascii.Listed("--format --pretty --sort", flag) && strings.Contains(value, "signature"):
			return refused(value)
		case (flag == "--format" || flag == "--pretty") && isFormatAlias(value):
			return refused(value)
		}
	}
	return accepted
}

func checksSignature(arg string) bool {
	for placeholder := range strings.SplitSeq(signaturePlaceholders, ",") {
		if strings.Contains(arg, placeholder) {
			return true
		}
	}
	return false
}

func isFormatAlias(format string) bool {
	return format != "" && !strings.Contains(format, "%") && !ascii.Listed(builtInFormats, format) &&
		!strings.HasPrefix(format, "format:") && !strings.HasPrefix(format, "tformat:")
}

func showsReflog(args []string) Verdict {
	if len(args) > 0 && args[0] != "" && args[0][0] != '-' && !ascii.Listed("show list", args[0]) {
		return refused(args[0])
	}
	return refuseAny(args, func(arg string) bool { return ascii.Listed(reflogWrites, arg) })
}

// namesRemote demands -n, without which git would contact the remote.
func namesRemote(args []string) Verdict {
	names := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-n" || arg == "--" })
	if len(names) == 0 || !slices.Contains(args, "-n") {
		return refused("")
	}
	return atMostOne(names, func(name string) bool { return ascii.ConsistsOf(name, wordBytes+"-") && name[0] != '-' })
}
