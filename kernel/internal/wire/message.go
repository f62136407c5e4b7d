// Package wire turns Jupyter messages into signed frames and back, and reads the connection file.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
)

// ProtocolVersion is the version of the messaging specification that the kernel follows.
const ProtocolVersion = "5.4"

const delimiter = "<IDS|MSG>"

// A Request is a message from a client. The zero Request stands for no message.
type Request struct {
	Route    [][]byte // the frames before the delimiter, which lead a reply back to the sender
	ID, Type string
	ParentID string
	Header   json.RawMessage // as it was sent, because replies must quote it whole
	Metadata json.RawMessage
	Content  json.RawMessage
	Buffers  [][]byte
}

// A Message is a message to a client.
type Message struct {
	Route    [][]byte // a request's route, or a topic
	Type     string
	Parent   json.RawMessage // the header of the request that caused it, if any
	Metadata json.RawMessage
	Content  any
	Buffers  [][]byte
}

type header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Codec encodes and decodes the messages of one kernel. It is safe for concurrent use.
type Codec struct {
	session string
	signer  *signer
}

// NewCodec returns a Codec that signs with key. An empty key turns signing off.
func NewCodec(scheme, key string) (*Codec, error) {
	signer, err := newSigner(scheme, key)
	if err != nil {
		return nil, err
	}
	return &Codec{session: uuid.NewString(), signer: signer}, nil
}

// Encode returns the frames of m, and the id it gave the message.
func (c *Codec) Encode(m Message) (frames [][]byte, id string, err error) {
	id = uuid.NewString()
	head, err := json.Marshal(header{
		ID: id, Type: m.Type, Session: c.session, Username: "kernel", Version: ProtocolVersion,
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"),
	})
	if err != nil {
		return nil, "", err
	}
	content, err := appendJSON(nil, m.Content)
	if err != nil {
		return nil, "", fmt.Errorf("encoding %s: %w", m.Type, err)
	}
	signed := [][]byte{head, Object(m.Parent), Object(m.Metadata), content}
	return slices.Concat(m.Route, [][]byte{[]byte(delimiter), c.signer.sign(signed)}, signed, m.Buffers), id, nil
}

// Decode checks a message's signature, and only then parses it.
func (c *Codec) Decode(frames [][]byte) (Request, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, []byte(delimiter)) })
	if at < 0 || len(frames) < at+6 {
		return Request{}, errors.New("not a Jupyter message")
	}
	signature, signed := frames[at+1], frames[at+2:at+6]
	if err := c.signer.verify(signature, signed); err != nil {
		return Request{}, err
	}
	var head, parent struct {
		ID   string `json:"msg_id"`
		Type string `json:"msg_type"`
	}
	if err := errors.Join(json.Unmarshal(signed[0], &head), json.Unmarshal(signed[1], &parent)); err != nil {
		return Request{}, fmt.Errorf("bad header: %w", err)
	}
	if head.Type == "" {
		return Request{}, errors.New("bad header: no msg_type")
	}
	return Request{
		Route: frames[:at], ID: head.ID, Type: head.Type, ParentID: parent.ID,
		Header: signed[0], Metadata: signed[2], Content: signed[3], Buffers: frames[at+6:],
	}, nil
}

// Object returns text, or the empty object if there is none: the protocol has no null.
func Object(text json.RawMessage) json.RawMessage {
	if len(text) == 0 {
		return json.RawMessage("{}")
	}
	return text
}
