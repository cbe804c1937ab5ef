import assert from "node:assert/strict";
import { test } from "node:test";
import { readUpload } from "../../src/workspace/upload";
import { MOST_BYTES, MOST_FILES } from "../../src/workspace/workspace";

const read = (files: Record<string, BlobPart>) =>
  readUpload(Object.entries(files).map(([name, part]) => ({ name, content: new Blob([part]) })));

test("a byte order mark and CRLF give the same text as a clean file", async () => {
  const { files, isFolder } = await read({ "main.tf": "\ufeffa = 1\r\nb = 2\r\n" });
  assert.deepEqual([...files], [["main.tf", "a = 1\nb = 2\n"]]);
  assert.equal(isFolder, false);
});

test("a folder keeps its configuration and lock file, and names what it leaves out", async () => {
  const upload = await read({
    "app/main.tf": "m",
    "app/.terraform.lock.hcl": "l",
    "app/.auto.tfvars": "v",
    "app/modules/x/main.tf": "x",
    "app/.terraform/modules/y/main.tf": "y",
    "app/.terraform/providers/p": "p",
    "app/.env": "TOKEN=1",
    "app/terraform.tfstate": "{}",
    "app/terraform.tfstate.1700000000.backup": "{}",
    "app/logo.png": Uint8Array.of(0x89, 0x50),
    "app/dump.sql": " ".repeat(MOST_BYTES + 1),
  });
  assert.equal(upload.isFolder, true);
  assert.deepEqual([...upload.files.keys()], [".auto.tfvars", ".terraform.lock.hcl", "main.tf", "modules/x/main.tf"]);
  assert.deepEqual(upload.skipped, [
    ".terraform",
    ".env",
    "terraform.tfstate (state holds secrets)",
    "terraform.tfstate.1700000000.backup (state holds secrets)",
    "dump.sql (too large)",
    "logo.png (not UTF-8 text)",
  ]);
});

test("configuration in another encoding is refused by name, not left out", async () => {
  await assert.rejects(read({ "main.tf": Buffer.from("\ufeffa = 1", "utf16le") }), /main\.tf is not UTF-8/);
  await assert.rejects(read({ "a.tfvars": Buffer.from('a = "é"', "latin1") }), /a\.tfvars is not UTF-8/);
});

test("too many files, or too many bytes, are refused whole", async () => {
  const many = Array.from({ length: MOST_FILES + 1 }, (_, i) => [`${i}.tf`, ""] as const);
  await assert.rejects(read(Object.fromEntries(many)), /more than the playground takes/);
  await assert.rejects(read({ "a.tf": " ".repeat(MOST_BYTES), "b.tf": " " }), /more than the playground takes/);
});
