package tools

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// Clock is virtual: only sleeping moves it. Times are seconds since the hook started.
type Clock struct{ Now, Deadline float64 }

// Expired is the value that Sleep panics with at the deadline.
type Expired struct{}

// startTime is noon on Wednesday, 1 July 2026, UTC.
const startTime = 1782907200

// Sleep moves the clock on.
func (c *Clock) Sleep(seconds float64) {
	if c.Now = min(c.Now+seconds, c.Deadline); c.Now == c.Deadline {
		panic(Expired{})
	}
}

// Unix returns the seconds since 1970.
func (c *Clock) Unix() int64 { return startTime + int64(c.Now) }

// Time returns the present moment.
func (c *Clock) Time() time.Time {
	return time.UnixMilli(startTime*1000 + int64(math.Round(c.Now*1000))).UTC()
}

func (p *Process) duration(text string) float64 {
	unit := 1.0
	for suffix, seconds := range map[string]float64{"s": 1, "m": 60, "h": 3600, "d": 86400} {
		if strings.HasSuffix(text, suffix) {
			unit = seconds
		}
	}
	seconds, err := strconv.ParseFloat(strings.TrimRight(text, "smhd"), 64)
	if err != nil || !(seconds >= 0) {
		p.Refuse(text)
	}
	return seconds * unit
}

func sleep(p *Process) int {
	_, operands := p.parseOperands("", 1, many)
	for _, operand := range operands {
		p.Clock.Sleep(p.duration(operand))
	}
	return 0
}

func timeout(p *Process) int {
	_, operands := p.parseOperands("+k|kill-after= foreground", 2, many)
	status, expired := p.Child(operands[1:]).ExecWithin(p.duration(operands[0]))
	if expired {
		return 124
	}
	return status
}

// ExecWithin runs the process, and ends it after that many seconds, unless they are 0.
func (p *Process) ExecWithin(seconds float64) (status int, expired bool) {
	if outer := p.Clock.Deadline; seconds > 0 && p.Clock.Now+seconds < outer {
		p.Clock.Deadline = p.Clock.Now + seconds
		defer func() {
			p.Clock.Deadline = outer
			cause := recover()
			if expired = cause == (Expired{}); !expired && cause != nil {
				panic(cause)
			}
		}()
	}
	return p.Exec(p), false
}

// RemarkClock is about a script that looks at the hour or the day of the week.
const RemarkClock = "script.virtualClock"

func date(p *Process) int {
	layout := "%a %b %e %H:%M:%S %Z %Y"
	isoLayouts := map[string]string{"-I": "+%F", "-Iseconds": "+%FT%T%:z", "--iso-8601=seconds": "+%FT%T%:z"}
	plain := p.Child(nil)
	for _, arg := range p.Args {
		if iso, found := isoLayouts[arg]; found {
			arg = iso
		}
		plain.Args = append(plain.Args, arg)
	}
	options, operands := plain.parseOperands("u|utc d|date=", 0, 1)
	moment := p.Clock.Time()
	if options.Has("d") {
		seconds, isUnix := strings.CutPrefix(options.Value("d", ""), "@")
		if !isUnix {
			p.refuseArguments()
		}
		moment = time.Unix(int64(p.count(seconds)), 0).UTC()
	}
	for _, operand := range operands {
		if !strings.HasPrefix(operand, "+") {
			p.Refuse(operand)
		}
		layout = operand[1:]
	}
	if strings.Trim(layout, "%-HMkuwaA") == "" {
		p.Remark(RemarkClock, "date +"+layout) // not a time stamp, so the script probably decides by it
	}
	p.Println(p.formatTime(moment, layout))
	return 0
}

func (p *Process) formatTime(moment time.Time, layout string) string {
	fractions := strings.NewReplacer("%%", "%%", "%N", "000000000", "%3N", "000", "%6N", "000000")
	return timefmt.Format(moment, fractions.Replace(layout))
}
