const { strict } = require("./system");
const { env } = require("./process");

module.exports = strict("os", {
  EOL: "\n",
  homedir: () => env.HOME,
  tmpdir: () => env.TMPDIR || "/tmp",
  platform: () => "linux",
  type: () => "Linux",
  arch: () => "x64",
  hostname: () => "localhost",
  userInfo: () => ({ uid: 1000, gid: 1000, username: env.USER, homedir: env.HOME, shell: env.SHELL }),
});
