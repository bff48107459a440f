package mask

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// marked returns the text with each secret that FindSecrets reports between « and ».
func marked(text string) string {
	var out strings.Builder
	done := 0
	for _, secret := range FindSecrets(text) {
		out.WriteString(text[done:secret.Span.Start] + "«" + secret.Span.In(text) + "»")
		done = secret.Span.End
	}
	return out.String() + text[done:]
}

// Token-like strings are put together at run time, so that secret scanners leave this file alone.
const (
	mixed  = "x7Kq9ZpL" + "2mVw8RtY" + "4bNc6HdJ"
	hex40  = "9f2c4e6a8b0d1f3a5c7e" + "9b1d3f5a7c9e0b2d4f6a"
	uuid   = "3f2b8c1e-7a4d-4e9b-" + "b6c5-0d1e2f3a4b5c"
	pemTop = "-----BEGIN RSA PRIVATE" + " KEY-----"
)

var secretShapes = []string{
	`PASSWORD=«x» make`,
	`PGPASSWORD=«postgres» psql -U postgres`,
	`export DB_PASS="«two words»"; make`,
	`export MYSQL_PWD='«a"b$c»' && make`,
	`PASSWORD=«a&b#c!» make`,
	`PASSWORD=«a\ b» make`,
	`PASSWORD=«x»;rm a`,
	`PASSWORD=«ab»"«cd»"«ef» make`,
	`PASSWORD='«it»'\''«s»' make`,
	`PASSWORD=$'«a\tb»' make`,
	`PASSWORD='«$uper»' make`,
	`<password>«hunter»</password>`,
	`setx OPENAI_KEY «hunter»`,
	`git config user.password «hunter»`,
	`curl -fsSLu admin:«hunter» example.com`,
	`sudo -k -S make <<< "«hunter»"`,
	`ConvertTo-SecureString "«hunter»" -AsPlainText`,
	`ssh-keygen -N «hunter»`,
	`PASSWORD="«never-closed»`,
	`STRIPE_KEY=«abc» SECRET_KEY_BASE=«def» TOKEN_2=«ghi» make`,
	"PASSWORD=«\ube44\ubc00\ubc88\ud638» make",
	`Bash(PGPASSWORD=«hunter» psql:*)`,
	`Bash(export API_KEY=«hunter»)`,
	`Bash(export API_KEY=«hunter»:*)`,
	`Bash(export API_KEY="«hun\(ter\)»")`,
	`: ${API_TOKEN:-«fallback»}`,
	`[ "$TOKEN" = "«hunter»" ]`,
	`$env:API_KEY = "«hunter»"`,
	`os.environ["API_KEY"] = "«hunter»"`,
	`tool --password «hunter» --api-key=«other» --token "«a b»"`,
	`java -Dspring.datasource.password=«hunter» -jar a.jar`,
	`keytool -storepass «hunter»`,
	`kubectl create secret generic a --from-literal=password=«hunter»`,
	`aws configure set aws_secret_access_key «hunter22»`,
	`npm config set //example.com/:_authToken=«hunter»`,
	`curl -H "Authorization: Bearer «abc»" example.com`,
	`curl -H 'authorization: Basic «YTpi»' example.com`,
	`curl -H "X-Api-Key: «abc»" example.com`,
	`curl -H "x-api-key:«abc123def»" example.com`,
	`curl -H "Cookie: «a=b; theme=dark»" example.com`,
	`curl -d '{"user":"a","password":"«hunter»"}' example.com`,
	`curl -d "{\"password\": \"«hunter»\"}" example.com`,
	`curl "https://example.com/?a=1&token=«abc»&key=«abc123def»&b=2"`,
	`curl -u admin:«hunter» example.com`,
	`curl --user "admin:«hun ter»" example.com`,
	`Server=db;User Id=sa;Password=«hunter»;Encrypt=true`,
	`mysql -u root -p«hunter» shop`,
	`mysql -u root -p'«hun ter»' shop`,
	`sshpass -p «hunter» ssh -p 22 host`,
	`docker login -u me -p «hunter»`,
	`htpasswd -bc .htpasswd admin «hunter» 2>/dev/null`,
	`htpasswd -nbB -C 10 "admin" '«hun ter»' | tee a`,
	`htpasswd -bnBC 10 "" «hunter»`,
	`DB="root:«hun@ter»@tcp(db:3306)/shop" make`,
	`Bash(migrate root:«hunter»@unix\(/tmp/a\)/shop)`,
	"PASSWORD=\"«first\nsecond line\n»\" make",
	"export API_KEY='«first\r\nsecond»'",
	`redis-cli -a «hunter» ping`,
	`sqlcmd -S db -U sa -P "«hunter»"`,
	`gh secret set DEPLOY --body "«hunter»"`,
	`echo «hunter» | sudo -S make`,
	`Bash(echo "«hunter»" | docker login --password-stdin)`,
	`psql -c "ALTER USER a WITH PASSWORD '«hunter»'"`,
	`mysql -e "CREATE USER a IDENTIFIED BY '«hunter»'"`,
	"db:\n  password: «hunter»\n  port: 5432",
	"password = «hunter»\n",
	`The password is «hunter22» for now`,
	`psql postgres://me:«hunter»@db:5432/shop`,
	`psql postgres://me:«p@ss»@db/shop`,
	`redis-cli -u redis://:«a/b»@cache`,
	`git clone https://«abc123def456»@example.com/a.git`,
	`use «sk-` + `ant-api03-` + mixed + `-AA»`,
	`use «gh` + `p_` + mixed + `»`,
	`use «gh` + `p_` + "aaaaaaaaaaaaaaaaaaaaaaaa" + `»`,
	`use «AK` + `IA` + "IOSFODNN7EXAMPLE" + `»`,
	`use «xo` + `xb-1234567890-1234567890-` + mixed + `»`,
	`use «S` + `G.` + mixed + "." + mixed + `»`,
	`use «ey` + `JhbGciOiJIUzI1NiJ9.ey` + `JzdWIiOiIxIn0.` + mixed + `».`,
	`use «wJalrXUtnFEMI/K7MD` + `ENG/bPxRfiCYzq8Lm2Vt0P»`,
	`use «` + mixed + `==»`,
	`deploy «` + hex40 + `»`,
	`curl https://hooks.example.com/services/T01/B02/«` + mixed + `»`,
	`curl https://ping.example.com/«` + uuid + `»`,
	pemTop + "\n«MIIEow\nIBAAKC" + "AQEA+/==»\n-----END RSA PRIVATE KEY-----\nmake all of the things",
}

var ordinaryTexts = []string{
	`Bash(PGPASSWORD=* psql *)`, `Bash(export TOKEN=:*)`, `Bash(gh auth token:*)`, `Bash(gh secret list *)`, `Bash(npm run token:refresh)`,
	`Read(./secrets/**)`, `Read(**/*password*)`, `Bash(ssh-keygen *)`, `mcp__vault__read_secret(*)`, `WebFetch(domain:auth.example.com)`,
	`TOKEN=$GITHUB_TOKEN make`, `TOKEN="${A}" make`, `TOKEN=$(gh auth token) make`, `TOKEN="$(cat a)" make`, `PASSWORD= make`,
	`MAX_TOKENS=4096 TOKEN_FILE=a.txt USE_AUTH=true PWD=/tmp make`, `curl -H "Authorization: Bearer $TOKEN" example.com`,
	`docker login --password-stdin example.com`, `docker run --name mongo -p 27017:27017 mongo`, `docker run -u 1000:1000 a`,
	`SECRET=~/project/private`, `grep API_KEY src`, `sudo pacman -S make`, `vault login -method=oidc`,
	`htpasswd -c .htpasswd admin`, `Bash(htpasswd -b *)`, `run root:$PW@tcp(db)/a root@tcp(db)/a`, "printf \"PASSWORD=\"\nread a\necho \"$a\"",
	`mysql -u root -p shop`, `mkdir -p a/b`, `sort --key=2 a`, `git commit -m "Fix token refresh in the auth flow"`,
	`grep -q "PASSWORD=" "$file"`, `grep -E 'password=|secret=.*|token=[^ ]+' a`, `grep -r password src/v2`,
	`echo "Blocked secret: do not read it" >&2`, `token = read_token()`, `password: args.password`, `SECRET_PATTERNS="a|b"`,
	`git show ` + hex40, `docker pull a@sha256:` + hex40, `cat /tmp/` + uuid + `/out.txt`,
	`curl http://localhost:3000/@me`, `git clone ssh://git@example.com:22/a.git`, `psql postgres://me:$PW@db`,
	`cat src/main/java/AbstractSingletonProxyFactoryBean2Test.java`, `cat db/20240101123456_add_oauth2_to_users.sql`,
	`cargo build --target x86_64-unknown-linux-gnu`, `pip install sk-learn-extra-tools`, `echo $npm_config_registry_url`,
	`ls /mnt/c/Users/dev/AppData/Local/JetBrains/IntelliJIdea2024`, `grep -- "` + pemTop + `" a`, `PASSWORD=__MASKED_1__ make`,
}

func unmarked(text string) string { return strings.NewReplacer("«", "", "»", "").Replace(text) }

func TestFindSecrets(t *testing.T) {
	for _, want := range append(secretShapes, ordinaryTexts...) {
		if got := marked(unmarked(want)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRandomTokensAreFound(t *testing.T) {
	const digits, lower, upper = "0123456789", "abcdefghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	random := rand.New(rand.NewPCG(1, 2))
	for _, alphabet := range []string{digits + "abcdef", digits + lower, digits + upper, lower + upper, digits + lower + upper, digits + lower + upper + "-_", digits + lower + upper + "+/"} {
		for _, length := range []int{32, 40, 64} {
			const draws = 1000
			missed := 0
			for range draws {
				token := make([]byte, length)
				for i := range token {
					token[i] = alphabet[random.IntN(len(alphabet))]
				}
				if marked("use "+string(token)) != "use «"+string(token)+"»" {
					missed++
				}
			}
			if missed > draws*3/100 {
				t.Errorf("missed %d of %d tokens of %d characters from %s", missed, draws, length, alphabet)
			}
		}
	}
}
