package block

import (
	"slices"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	document := strings.ReplaceAll(`Text with '''permplay''' in it.
''''markdown
'''permplay
only shown
'''
''''
<Tab>
  '''permplay title="a"
  one
    indented
  '''
</Tab>
> ~~~permplay
> two
> ~~~
<permplay-example><pre>
  three &amp;&amp; &lt;
</pre></permplay-example>
'''permplay
unclosed`, "'", "`")
	want := []Found{{8, "one\n  indented\n"}, {13, "two\n"}, {16, "three && <\n"}, {19, "unclosed\n"}}
	if got := Find(strings.ReplaceAll(document, "\n", "\r\n")); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
