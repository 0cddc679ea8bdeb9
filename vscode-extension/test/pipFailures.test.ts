import assert from "node:assert/strict";
import { test } from "node:test";
import { findServer } from "../src/setup/discovery";
import { Sandbox } from "./sandbox";

const RETRYING = "WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after";
const REFUSED = `${RETRYING} connection broken by 'NewConnectionError('<pip._vendor.urllib3.connection.HTTPConnection object at 0x7fac38700b50>: Failed to establish a new connection: [Errno 111] Connection refused')': /simple/dep/`;
const OS_ERROR = "ERROR: Could not install packages due to an OSError:";

function noVersion(versions: string): string {
  return `ERROR: Could not find a version that satisfies the requirement dep>=2 (from a) (from versions: ${versions})
ERROR: No matching distribution found for dep>=2`;
}

function failedBuild(line: string): string {
  return `  error: subprocess-exited-with-error
      building 'x' extension
      ${line}
  ERROR: Failed building wheel for dep
ERROR: Failed to build one or more wheels`;
}

// What pip prints, the part of it that the message must quote, and the advice.
const FAILURES: Record<string, [string, string, RegExp]> = {
  "no network": [`${REFUSED}\n${noVersion("none")}`, "[Errno 111] Connection refused", /Check the network/],
  "a firewall": [
    `${REFUSED.replace("111] Connection refused", "13] Permission denied")}\n${noVersion("none")}`,
    "Failed to establish a new connection",
    /Check the network/,
  ],
  "a download that stalls": [
    "ERROR: Exception:\npip._vendor.urllib3.exceptions.ReadTimeoutError: HTTPSConnectionPool(host='a', port=443): Read timed out.",
    "Read timed out",
    /Check the network/,
  ],
  "an unknown certificate": [
    `${RETRYING} connection broken by 'SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed: self-signed certificate (_ssl.c:1006)'))': /simple/dep/\n${noVersion("none")}`,
    "certificate verify failed: self-signed certificate",
    /PIP_CERT/,
  ],
  "an index that lacks a package": [noVersion("none"), "No matching distribution found for dep>=2", /index-url/],
  "no matching wheel": [noVersion("1"), "satisfies the requirement dep>=2", /no release for this Python/],
  "no matching wheel, after a retry that worked": [
    `${REFUSED}\n${noVersion("1")}`,
    "satisfies the requirement dep>=2",
    /no release for this Python/,
  ],
  "no compiler on Linux": [
    failedBuild("error: command 'gcc' failed: No such file or directory"),
    "command 'gcc' failed",
    /no wheel.*compiler/,
  ],
  "no compiler, in the words of a newer setuptools": [
    failedBuild("error: [Errno 2] No such file or directory: 'gcc'"),
    "No such file or directory: 'gcc'",
    /no wheel.*compiler/,
  ],
  "no compiler on Windows": [
    failedBuild("error: Microsoft Visual C++ 14.0 or greater is required. Get it with Build Tools"),
    "Microsoft Visual C++ 14.0 or greater is required",
    /no wheel.*compiler/,
  ],
  "a build that fails otherwise": [failedBuild("oops"), "Failed building wheel for dep", /no wheel/],
  "a full disk": [`${OS_ERROR} [Errno 28] No space left on device`, "No space left on device", /Free some space/],
  "a full disk in a build": [failedBuild("error: [Errno 28] No space left on device"), "Errno 28", /Free some space/],
  "no permission": [`${OS_ERROR} [Errno 13] Permission denied: '/a/b'`, "Permission denied: '/a/b'", /may write/],
  "no permission on Windows": [`${OS_ERROR} [WinError 5] Access is denied: 'C:'`, "Access is denied", /may write/],
  "an unknown cause": ["Collecting dep\r\nERROR: Something new.\r\nhint: none", "(pip: Something new)", /See the log/],
};

for (const [name, [output, quoted, advice]] of Object.entries(FAILURES)) {
  test(`${name}: the message quotes pip and says what to do`, async (t) => {
    const box = new Sandbox(t);
    box.python("bin/python3", { pip: `cat '${box.write("output", output)}' >&2; exit 1` });
    await assert.rejects(findServer(box.host), ({ message }: Error) => {
      assert.ok(message.includes(quoted), message);
      assert.match(message, advice);
      assert.equal(/network/.test(message), /network/.test(advice.source), message);
      return true;
    });
  });
}

test("a full disk is not blamed on a missing python3-venv", async (t) => {
  const box = new Sandbox(t);
  box.python("bin/python3", { venv: "echo 'ensurepip: [Errno 28] No space left on device'; exit 1" });
  await assert.rejects(findServer(box.host), /No space left on device.*Free some space/);
});
