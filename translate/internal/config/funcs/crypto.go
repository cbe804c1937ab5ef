package funcs

import (
	"crypto/md5"
	"crypto/rsa"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"

	"github.com/google/uuid"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"golang.org/x/crypto/ssh"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
	"github.com/tfkube/tfkube/translate/internal/config/mark"
)

func cryptoFunctions() map[string]builtin {
	functions := map[string]builtin{
		"bcrypt":     {params: []param{{name: "str", ty: cty.String}, numberParam("cost")}, variadic: true, result: cty.String, known: impure(bcrypt)},
		"rsadecrypt": textual(rsaDecrypt, "ciphertext", "privatekey"),
		"uuid":       {known: impure(randomUUID)},
		"uuidv5":     textual(nameUUID, "namespace", "name"),
	}
	for name, digest := range map[string]func([]byte) string{
		"md5":          digester(md5.New, hex.EncodeToString),
		"sha1":         digester(sha1.New, hex.EncodeToString),
		"sha256":       digester(sha256.New, hex.EncodeToString),
		"sha512":       digester(sha512.New, hex.EncodeToString),
		"base64sha256": digester(sha256.New, toBase64),
		"base64sha512": digester(sha512.New, toBase64),
	} {
		functions[name] = mapping("str", func(s string) string { return digest([]byte(s)) })
		functions["file"+name] = ofFile(digest)
	}
	return functions
}

func digester(algorithm func() hash.Hash, encode func([]byte) string) func([]byte) string {
	return func(data []byte) string {
		h := algorithm()
		h.Write(data)
		return encode(h.Sum(nil))
	}
}

// impure makes up a string that Terraform would not know until apply.
func impure(invent func(c *call) (string, error)) implementation {
	return func(c *call) (cty.Value, error) {
		if c.Planning {
			return unknown(cty.String), nil
		}
		text, err := invent(c)
		return cty.StringVal(text).Mark(mark.MadeUp), err
	}
}

// noise returns bytes that differ with each call and each run.
func (t *table) noise() []byte {
	t.invented++
	sum := sha512.Sum512(fmt.Appendf(nil, "%d %d", t.Run, t.invented))
	return sum[:]
}

func randomUUID(c *call) (string, error) { return uuid.UUID(c.noise()).String(), nil }

// bcrypt has a hash's shape, and owes nothing to the password.
func bcrypt(c *call) (string, error) {
	const alphabet = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	const minCost, defaultCost, maxCost, maxPassword, hashLength = 4, 10, 31, 72, 53
	cost := defaultCost
	if len(c.args) > 2 {
		return "", discreet(2, "bcrypt() takes no more than two arguments")
	}
	if len(c.args) == 2 {
		given, err := c.integer(1)
		if err != nil || given > maxCost {
			return "", discreet(1, "the cost must be a whole number, at most %d", maxCost)
		}
		if given >= minCost {
			cost = given
		}
	}
	if len(c.text(0)) > maxPassword {
		return "", discreet(0, "password length exceeds %d bytes", maxPassword)
	}
	return fmt.Sprintf("$2a$%02d$%s", cost, base64.NewEncoding(alphabet).EncodeToString(c.noise())[:hashLength]), nil
}

func nameUUID(c *call) (string, error) {
	namespace, ok := map[string]uuid.UUID{
		"dns": uuid.NameSpaceDNS, "url": uuid.NameSpaceURL, "oid": uuid.NameSpaceOID, "x500": uuid.NameSpaceX500,
	}[c.text(0)]
	if !ok {
		var err error
		if namespace, err = uuid.Parse(c.text(0)); err != nil {
			return "", function.NewArgErrorf(0, "uuidv5() doesn't support namespace %s (%w)", c.text(0), err)
		}
	}
	return uuid.NewSHA1(namespace, []byte(c.text(1))).String(), nil
}

func rsaDecrypt(c *call) (string, error) {
	ciphertext, err := c.fromBase64()
	if err != nil {
		return "", err
	}
	size := len(c.text(1)) / 16 // the arithmetic is cubic in the key's length
	if err := c.Budget.Spend(budget.Product(size, size, size) / 16); err != nil {
		return "", err
	}
	parsed, err := ssh.ParseRawPrivateKey([]byte(c.text(1)))
	key, ok := parsed.(*rsa.PrivateKey)
	if err != nil || !ok {
		return "", discreet(1, "must be an RSA private key in PEM form, with no passphrase")
	}
	plaintext, err := rsa.DecryptPKCS1v15(nil, key, ciphertext)
	if err != nil {
		return "", discreet(0, "failed to decrypt: %s", err)
	}
	return string(plaintext), nil
}
