package readonly

import (
	"strings"

	"permplay/engine/internal/ascii"
)

const (
	findActions = "-delete -exec -execdir -files0-from -fls -fprint -fprint0 -fprintf -ok -okdir -rm"
	// findTests take a value, which is no action even when it is spelt like one.
	findTests = "-amin -anewer -atime -Bmin -Bnewer -Btime -cmin -cnewer -context -ctime -flags -fstype -gid -group " +
		"-ilname -iname -inum -ipath -iregex -iwholename -links -lname -maxdepth -mindepth -mmin -mnewer -mtime -name " +
		"-newer -path -perm -printf -regex -regextype -samefile -size -type -uid -used -user -wholename -xattrname -xtype"
)

// FindActions returns the arguments of find that run a command, delete or write.
func FindActions(args []string) []string {
	var actions []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case !isFlag(arg):
		case ascii.Listed(findActions, arg):
			actions = append(actions, arg)
		case IsFindTest(arg):
			i++
		}
	}
	return actions
}

// IsFindTest reports whether an argument of find takes the next one as its value.
func IsFindTest(arg string) bool { return ascii.Listed(findTests, arg) || comparesTimes(arg) }

// comparesTimes recognises the family -newerXY, such as -newermt.
func comparesTimes(arg string) bool {
	times, found := strings.CutPrefix(arg, "-newer")
	return found && len(times) == 2 && ascii.ConsistsOf(times, "aBcmt")
}
