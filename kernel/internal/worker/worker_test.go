package worker

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.com/lib3d-kernel/kernel/internal/engine"
)

// The test binary is also the child, and a program for cells to start.
func TestMain(m *testing.M) {
	switch os.Args[len(os.Args)-1] {
	case "child":
		log.Fatal(Serve(func(f engine.Frontend) engine.Engine { return &scripted{frontend: f} }))
	case "greet":
		fmt.Println("from a program")
	default:
		m.Run()
	}
}

// scripted is an Engine whose cells are the names of Go code.
type scripted struct {
	engine.Engine
	frontend engine.Frontend
	cells    int
	reader   *bufio.Reader
}

func (s *scripted) show(text string) {
	s.frontend.Display(engine.Display{Data: engine.Bundle{"text/plain": text}})
}

func (s *scripted) Execute(ctx context.Context, cell engine.Cell) engine.Outcome {
	s.cells++
	switch cell.Code {
	case "count":
		fmt.Print(s.cells)
	case "interleave":
		for i := range 200 {
			fmt.Print(i)
			s.show("shown")
		}
	case "every source":
		runtime.GC()
		time.Sleep(20 * time.Millisecond) // for finalizers
		log.SetFlags(0)
		log.Print("logged")
		fmt.Fprintln(os.Stderr, "warned")
		cmd := exec.Command(os.Args[0], "greet")
		cmd.Stdout = os.Stdout
		cmd.Run()
	case "flood":
		for ctx.Err() == nil {
			fmt.Print(strings.Repeat("€", 1001))
		}
	case "close":
		os.Stdin.Close()
		os.Stdout.Close()
		os.Stderr.Close()
		runtime.GC()
	case "late":
		time.AfterFunc(20*time.Millisecond, func() { fmt.Print("late") })
	case "scan":
		var a, b string
		fmt.Print("name? ")
		_, err := fmt.Scan(&a, &b)
		fmt.Print(a, b, err)
	case "read line":
		if s.reader == nil {
			s.reader = bufio.NewReader(os.Stdin)
		}
		line, _ := s.reader.ReadString('\n')
		fmt.Print(len(line))
	case "ask":
		line, err := s.frontend.Input(ctx, "age? ")
		fmt.Print(line, err)
	case "busy":
		for start := time.Now(); time.Since(start) < 20*stdinPoll; {
		}
	case "stuck":
		s.show("stuck")
		time.Sleep(time.Hour)
	case "fatal":
		fmt.Print("last words")
		runtime.GC()
		time.Sleep(20 * time.Millisecond) // for finalizers
		new(sync.Mutex).Unlock()
	case "exit":
		os.Exit(3)
	case "die later":
		time.AfterFunc(20*time.Millisecond, func() { panic("later") })
	case "odd values":
		return engine.Outcome{Result: engine.Bundle{"application/json": map[string]any{"a": []int{1}}}, Page: engine.Bundle{"x/y": make(chan int)}}
	case "lines":
		for i := range 1000 {
			fmt.Println(i)
		}
	case "picture":
		s.frontend.Display(engine.Display{Data: engine.Bundle{"image/png": make([]byte, 100_000)}})
	}
	return engine.Outcome{}
}

// A transcript is a Console that writes down what happens, and answers prompts from a channel.
type transcript struct {
	engine.Frontend
	answers chan string

	mu     sync.Mutex
	events []string
}

func (c *transcript) note(event string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.events = append(c.events, event)
}

func (c *transcript) String() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return strings.Join(c.events, "")
}

func (c *transcript) Print(stream engine.Stream, text string) {
	if stream == engine.Stderr {
		text = strings.ToUpper(text)
	}
	c.note(text)
}

func (c *transcript) Display(d engine.Display) { c.note(fmt.Sprint("<", d.Data["text/plain"], ">")) }
func (c *transcript) Lost()                    { c.note("<lost>") }

func (c *transcript) Input(ctx context.Context, prompt string) (string, error) {
	c.note("<" + prompt + "input>")
	select {
	case line, ok := <-c.answers:
		if !ok {
			return "", io.EOF
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

type fixture struct {
	*Worker
	t       testing.TB
	console *transcript
}

func start(t testing.TB, answers ...string) fixture {
	console := &transcript{answers: make(chan string, len(answers))}
	for _, answer := range answers {
		console.answers <- answer
	}
	w, err := Start([]string{os.Args[0], "child"}, "", console)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	return fixture{w, t, console}
}

func (f fixture) run(code string) engine.Outcome {
	return f.Execute(f.t.Context(), engine.Cell{Code: code, Interactive: true})
}

// runUntil runs a cell, and calls stop once the transcript holds text.
func (f fixture) runUntil(code, text string, stop func(interrupt func())) engine.Outcome {
	ctx, cancel := context.WithCancel(f.t.Context())
	defer cancel()
	go func() {
		f.await(text)
		stop(cancel)
	}()
	return f.Execute(ctx, engine.Cell{Code: code, Interactive: true})
}

func interrupt(cancel func()) { cancel() }

func (f fixture) await(text string) {
	for start := time.Now(); !strings.Contains(f.console.String(), text); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			f.t.Errorf("never saw %q", text)
			return
		}
	}
}

func (f fixture) expect(want string) {
	f.t.Helper()
	if got := f.console.String(); got != want {
		f.t.Errorf("got %.300q\nwant %.300q", got, want)
	}
}

func (f fixture) expectError(outcome engine.Outcome, words ...string) {
	f.t.Helper()
	for _, word := range words {
		if outcome.Error == nil || !strings.Contains(outcome.Error.Value, word) {
			f.t.Errorf("error %+v lacks %q", outcome.Error, word)
		}
	}
}

func TestTextKeepsItsOrderWithDisplays(t *testing.T) {
	f, want := start(t), ""
	f.run("interleave")
	for i := range 200 {
		want += fmt.Sprint(i, "<shown>")
	}
	f.expect(want)
}

func TestLogAndSubprocessesAreCapturedThoughACellClosedTheStreams(t *testing.T) {
	f := start(t)
	f.run("close")
	f.run("every source")
	got := slices.Sorted(strings.Lines(f.console.String()))
	if diff := cmp.Diff([]string{"LOGGED\n", "WARNED\n", "from a program\n"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestEndlessOutputIsCutForOneCell(t *testing.T) {
	f := start(t)
	f.runUntil("flood", "Output cut", interrupt)
	f.run("count")
	shown := strings.Count(f.console.String(), "€")
	f.expect(strings.Repeat("€", shown) + "\n[Output cut: the cell printed more than its limit of 10 MB. The rest is not shown.]\n2")
	if shown < burstBytes/len("€") { // a burst ends at a whole character
		t.Errorf("only %d characters were shown", shown)
	}
	if i := slices.IndexFunc(f.console.events, func(text string) bool { return !utf8.ValidString(text) }); i >= 0 {
		t.Errorf("batch %d splits a character", i)
	}
}

func TestOutputBetweenCellsArrives(t *testing.T) {
	f := start(t)
	f.run("late")
	f.await("late")
}

func TestEachBlockedReadPromptsOnce(t *testing.T) {
	long := strings.Repeat("x", 200_000)
	f := start(t, "a", "b left over", "four", long, "42")
	for _, code := range []string{"busy", "scan", "read line", "read line", "ask"} {
		f.run(code)
	}
	f.expect("name? <input><input>ab<nil><input>5<input>200001<age? input>42<nil>")
}

func TestInputEnds(t *testing.T) {
	f := start(t)
	f.Execute(t.Context(), engine.Cell{Code: "scan"})
	close(f.console.answers)
	f.run("scan")
	f.Execute(t.Context(), engine.Cell{Code: "scan"})
	f.Execute(t.Context(), engine.Cell{Code: "ask"})
	f.expect("name? EOFname? <input>EOFname? EOFthis front end does not take input")
}

func TestInterruptFreesAReader(t *testing.T) {
	f := start(t)
	f.expectError(f.runUntil("scan", "<input>", interrupt), "waiting for input")
	f.run("count")
	f.expect("name? <input>EOF2")
}

func TestAbortEndsAStuckCell(t *testing.T) {
	f := start(t)
	f.Abort()
	f.expectError(f.runUntil("stuck", "<stuck>", func(func()) { f.Abort() }), "by force", "variables")
	f.run("count")
	f.expect("<stuck><lost>1")
}

func TestDeathIsACellError(t *testing.T) {
	f := start(t)
	f.expectError(f.run("fatal"), "unlock of unlocked mutex", "variables", "lost")
	f.expectError(f.run("exit"), "exit status 3", "lost")
	f.run("count")
	f.expect("last words<lost><lost>1")
}

func TestDeathBetweenCellsIsToldInTheNext(t *testing.T) {
	f := start(t)
	f.run("die later")
	<-f.process.done
	if outcome := f.run("count"); outcome.Error != nil {
		t.Error(outcome.Error)
	}
	f.expect("<lost>" + strings.ToUpper("Since the last cell: FatalError: panic: later\n"+lossNotice+"\n") + "1")
}

func TestFaultyEngineKeepsItsState(t *testing.T) {
	f := start(t)
	outcome := f.run("odd values")
	if got := outcome.Result["application/json"]; !cmp.Equal(got, json.RawMessage(`{"a":[1]}`)) {
		t.Errorf("result %v", got)
	}
	if got := fmt.Sprint(outcome.Page["text/plain"]); !strings.Contains(got, "cannot show x/y") {
		t.Errorf("page %v", got)
	}
	f.Complete("the scripted engine panics at this", 0)
	f.run("count")
	f.expect("2")
}

func TestSplitAtMarkersAgreesWithReplace(t *testing.T) {
	const marker = "\xffAB"
	rapid.Check(t, func(t *rapid.T) {
		stream := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{marker, "\xff", "A", "B", "x"})).Draw(t, "pieces"), "")
		reader := rapid.SampledFrom([]func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader}).Draw(t, "reader")
		var got strings.Builder
		splitAtMarkers(reader(strings.NewReader(stream)), []byte(marker), func(text []byte) { got.Write(text) }, func() { got.WriteString("|") })
		if want := strings.ReplaceAll(stream, marker, "|"); got.String() != want {
			t.Fatalf("got %q, want %q", &got, want)
		}
	})
}

func BenchmarkHop(b *testing.B) {
	for _, code := range []string{"nothing", "lines", "picture"} {
		b.Run(code, func(b *testing.B) {
			f := start(b)
			for b.Loop() {
				f.run(code)
			}
		})
	}
}
