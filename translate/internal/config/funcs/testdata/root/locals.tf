locals {
  greeting = "Hello, $${name}!"
  bare     = "$${v}"
  reading  = "$${file(\"files/a.txt\")}"
  nested   = "$${templatestring(t, { name = \"x\" })}"
  pod      = "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n"
}
