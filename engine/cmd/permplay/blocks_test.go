package main

import (
	"slices"
	"strings"
	"testing"
)

func TestFindBlocks(t *testing.T) {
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
1. '''sh
   ls
   '''
- '''permplay{2}
  four
  '''
Write '<permplay-example>' or <div><permplay-example title="a">
  <pre>five</pre></permplay-example></div><pre><code class="language-permplay"><b>six</b></code></pre>
<permplay-example><pre>{'
seven <a>
'}</pre></permplay-example>
<permplay-example>

'''permplay:line-numbers
eight
'''
</permplay-example>
'''permplay
unclosed`, "'", "`")
	want := []foundBlock{
		{8, "one\n  indented\n"}, {13, "two\n"}, {15, "\nthree && <\n"}, {22, "four\n"}, {24, "\nfive"}, {25, "six"},
		{26, "\nseven <a>\n"}, {32, "eight\n"}, {36, "unclosed"},
	}
	if got := findBlocks(strings.ReplaceAll(document, "\n", "\r\n")); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
