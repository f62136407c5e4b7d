package main

import (
	"os"
	"strings"
	"testing"
)

func TestNoticesCoverGoTheEvaluatorAndTheFont(t *testing.T) {
	t.Chdir("../..")
	text, err := notices(os.Environ())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\nGo: LICENSE\n", "github.com/traefik/yaegi", "Apache License", "Bitstream Vera"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(string(text), "chromedp") {
		t.Error("the notices name a module that only the tests use")
	}
}
