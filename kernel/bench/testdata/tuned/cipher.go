// A Vigenère cipher, a rune at a time.
package main

import (
	"fmt"
	"strings"
	"unicode"
)

func encipher(text, key string) string {
	var out strings.Builder
	for i, r := range text {
		if lower := unicode.ToLower(r); 'a' <= lower && lower <= 'z' {
			r = 'a' + (lower-'a'+rune(key[i%len(key)]-'a'))%26
		}
		out.WriteRune(r)
	}
	return out.String()
}

func main() {
	secret := encipher(strings.Repeat("Pack my box with five dozen liqueur jugs, s'il vous plaît. ", 70_000), "lemon")
	fmt.Println(strings.Count(secret, "e"))
}
