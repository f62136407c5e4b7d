package e2e

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

// Browser starts headless Chromium and returns a context for chromedp, which lasts until the test ends.
// It takes the browser from $CHROMIUM or from PATH. Without one the test is skipped, unless $CI is set.
func Browser(t testing.TB) context.Context {
	t.Helper()
	path := os.Getenv("CHROMIUM")
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		found, _ := exec.LookPath(name)
		path = cmp.Or(path, found)
	}
	if path == "" && os.Getenv("CI") == "" {
		t.Skip("no Chromium on PATH or in $CHROMIUM")
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(cmp.Or(path, "chromium")), chromedp.WindowSize(1280, 1400), chromedp.WSURLReadTimeout(Patience),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium's sandbox does not start as root
	})
	ctx, expire := context.WithTimeout(context.Background(), 4*Patience)
	t.Cleanup(expire)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	return ctx
}
