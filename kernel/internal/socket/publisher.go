package socket

import (
	"net"
	"slices"
	"strings"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// The limits of each subscriber.
const (
	maxTopics     = 256
	maxTopicBytes = 1024
)

// A Publisher is an XPUB socket: a message goes to the clients that subscribed to a prefix of its first frame.
type Publisher struct {
	listener *listener
	welcome  func(topic string) [][]byte

	mu     sync.Mutex
	topics map[*peer][]string
}

// NewPublisher serves the clients of l. The first message of each subscription is the one that
// welcome returns for it, unless that is nil.
func NewPublisher(l net.Listener, welcome func(topic string) [][]byte) *Publisher {
	b := &Publisher{welcome: welcome, topics: map[*peer][]string{}}
	b.listener = &listener{Listener: l, kind: zmq4.XPub, serve: b.serve}
	go b.listener.accept()
	return b
}

func (b *Publisher) serve(p *peer) {
	defer func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.topics, p)
	}()
	for {
		frames, err := p.receive()
		if err != nil || len(frames[0]) > 1+maxTopicBytes {
			return
		}
		if len(frames[0]) > 0 && b.change(p, frames[0][0], string(frames[0][1:])) > maxTopics {
			return
		}
	}
}

// change applies a subscription message and returns how many topics p has.
func (b *Publisher) change(p *peer, action byte, topic string) int {
	const unsubscribe, subscribe = 0, 1
	b.mu.Lock()
	defer b.mu.Unlock()
	switch action {
	case unsubscribe:
		b.topics[p] = without(b.topics[p], topic)
	case subscribe:
		b.topics[p] = append(without(b.topics[p], topic), topic)
		if frames := b.welcome(topic); frames != nil {
			p.send(zmq4.NewMsgFrom(frames...))
		}
	}
	return len(b.topics[p])
}

// Publish queues a message for its subscribers. None that keeps reading loses a message.
func (b *Publisher) Publish(frames [][]byte) {
	topic := string(frames[0])
	b.mu.Lock()
	defer b.mu.Unlock()
	for p, prefixes := range b.topics {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(topic, prefix) }) {
			p.send(zmq4.NewMsgFrom(frames...))
		}
	}
}

// Close delivers what is queued and closes the socket.
func (b *Publisher) Close() error { return b.listener.Close() }
