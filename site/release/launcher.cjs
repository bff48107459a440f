#!/usr/bin/env node
// Starts the permplay program that was built for this machine.
const { spawnSync } = require("node:child_process");
const { join } = require("node:path");

const system = process.platform === "win32" ? "windows" : process.platform;
const architecture = process.arch === "x64" ? "amd64" : process.arch;
const program = join(__dirname, `${system}-${architecture}`, system === "windows" ? "permplay.exe" : "permplay");
const { status, error } = spawnSync(program, process.argv.slice(2), { stdio: "inherit" });
if (error) console.error(`permplay cannot start on ${process.platform} ${process.arch}: ${error.message}`);
process.exitCode = status ?? 2;
