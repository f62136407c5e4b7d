package wire

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func codec(t testing.TB, scheme, key string) *Codec {
	t.Helper()
	c, err := NewCodec(scheme, key)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRoundTripInEveryScheme(t *testing.T) {
	for scheme := range schemes {
		c := codec(t, scheme, "secret")
		sent := Message{
			Route: [][]byte{[]byte("client")}, Type: "comm_msg", Parent: json.RawMessage(`{"msg_id":"p"}`),
			Content: map[string]int{"a": 1}, Buffers: [][]byte{{0, 255}, []byte(delimiter)},
		}
		frames, id, err := c.Encode(sent)
		if err != nil {
			t.Fatal(err)
		}
		got, err := c.Decode(frames)
		want := Request{
			Route: sent.Route, ID: id, Type: "comm_msg", ParentID: "p",
			Header: frames[3], Metadata: []byte("{}"), Content: []byte(`{"a":1}`), Buffers: sent.Buffers,
		}
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v %s", scheme, err, diff)
		}
	}
}

func TestSignatureIsHMACOfTheFrames(t *testing.T) {
	// RFC 4231, test case 2.
	got := codec(t, "hmac-sha256", "Jefe").signer.sign([][]byte{[]byte("what do ya "), []byte("want for nothing?")})
	if string(got) != "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843" {
		t.Errorf("got %s", got)
	}
}

func TestAlteredAndReplayedMessagesAreRefused(t *testing.T) {
	c := codec(t, "hmac-sha256", "secret")
	frames, _, _ := c.Encode(Message{Type: "execute_request", Content: struct{}{}})
	for i := range frames {
		altered := slices.Clone(frames)
		altered[i] = append([]byte(" "), frames[i]...)
		if _, err := c.Decode(altered); err == nil {
			t.Errorf("accepted a change to frame %d", i)
		}
		if _, err := c.Decode(frames[:i]); err == nil {
			t.Errorf("accepted only %d frames", i)
		}
	}
	if _, err := c.Decode(frames); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Decode(frames); err == nil {
		t.Error("accepted a replay")
	}
}

func TestEmptyKeyTurnsSigningOff(t *testing.T) {
	c := codec(t, "", "")
	frames, _, _ := c.Encode(Message{Type: "status", Content: struct{}{}})
	for range 2 {
		if _, err := c.Decode(frames); err != nil || len(frames[1]) > 0 {
			t.Errorf("signature %q, error %v", frames[1], err)
		}
	}
}

func TestUnknownSchemeIsNamed(t *testing.T) {
	if _, err := NewCodec("hmac-rot13", "key"); err == nil || !strings.Contains(err.Error(), "hmac-rot13") {
		t.Errorf("got %v", err)
	}
}

func TestConnectionFile(t *testing.T) {
	const ports = `"shell_port":1,"control_port":2,"stdin_port":3,"iopub_port":4,"hb_port":5`
	for text, want := range map[string]string{
		`{"ip":"127.0.0.1",` + ports + `}`:                       "tcp 127.0.0.1:1",
		`{"ip":"::1",` + ports + `}`:                             "tcp [::1]:1",
		`{"ip":"k","transport":"ipc",` + ports + `}`:             "unix k-1",
		`{"ip":"k","transport":"udp",` + ports + `}`:             "neither tcp nor ipc",
		`{"ip":"127.0.0.1","curve_publickey":"x",` + ports + `}`: "CURVE",
		`{` + ports + `}`:                                        "ip is missing",
		`{"ip":"127.0.0.1"}`:                                     "shell_port",
		`{"ip":`:                                                 "unexpected end",
	} {
		path := filepath.Join(t.TempDir(), "kernel.json")
		os.WriteFile(path, []byte(text), 0o600)
		c, err := ReadConnection(path)
		network, address := c.Address(c.ShellPort)
		got := network + " " + address
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// FuzzDecode checks that whatever decodes can be replied to, and that nothing unsigned gets past a key.
func FuzzDecode(f *testing.F) {
	f.Add("id|" + delimiter + `||{"msg_id":"1","msg_type":"execute_request"}|{}|{}|{"code":""}|buffer`)
	f.Add(delimiter + `|00|null|[]|{}|{}`)
	open, signed := codec(f, "", ""), codec(f, "hmac-sha256", "secret")
	f.Fuzz(func(t *testing.T, text string) {
		var frames [][]byte
		for frame := range strings.SplitSeq(strings.ReplaceAll(text, delimiter, "\x00"), "|") {
			frames = append(frames, []byte(strings.ReplaceAll(frame, "\x00", delimiter)))
		}
		if _, err := signed.Decode(frames); err == nil {
			t.Fatal("accepted a message that was not signed")
		}
		request, err := open.Decode(frames)
		if err != nil {
			return
		}
		reply, _, _ := open.Encode(Message{Route: request.Route, Type: "reply", Parent: request.Header, Content: struct{}{}})
		if echo, err := open.Decode(reply); err != nil || echo.ParentID != request.ID {
			t.Fatalf("the reply has parent %q, not %q: %v", echo.ParentID, request.ID, err)
		}
	})
}
