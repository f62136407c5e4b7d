package wire

import (
	"crypto/hmac"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"
	"sync"
)

// rememberedSignatures is the least number of past messages whose replay is noticed.
// It equals jupyter_client's.
const rememberedSignatures = 1 << 16

var schemes = map[string]func() hash.Hash{
	"hmac-md5":      md5.New,
	"hmac-sha1":     sha1.New,
	"hmac-sha224":   sha256.New224,
	"hmac-sha256":   sha256.New,
	"hmac-sha384":   sha512.New384,
	"hmac-sha512":   sha512.New,
	"hmac-sha3_224": func() hash.Hash { return sha3.New224() },
	"hmac-sha3_256": func() hash.Hash { return sha3.New256() },
	"hmac-sha3_384": func() hash.Hash { return sha3.New384() },
	"hmac-sha3_512": func() hash.Hash { return sha3.New512() },
}

// A fingerprint is the first 64 bits of a signature, in hexadecimal.
type fingerprint [16]byte

type signer struct {
	key     []byte
	newHash func() hash.Hash

	mu            sync.Mutex
	recent, older map[fingerprint]bool
}

func newSigner(scheme, key string) (*signer, error) {
	newHash := schemes[scheme]
	if newHash == nil && key != "" {
		return nil, fmt.Errorf("signature scheme %q is not one of %s", scheme, strings.Join(slices.Sorted(maps.Keys(schemes)), ", "))
	}
	return &signer{key: []byte(key), newHash: newHash, recent: map[fingerprint]bool{}}, nil
}

func (s *signer) sign(frames [][]byte) []byte {
	if len(s.key) == 0 {
		return nil
	}
	mac := hmac.New(s.newHash, s.key)
	for _, frame := range frames {
		mac.Write(frame)
	}
	return hex.AppendEncode(nil, mac.Sum(nil))
}

func (s *signer) verify(signature []byte, frames [][]byte) error {
	if len(s.key) == 0 {
		return nil
	}
	if !hmac.Equal(signature, s.sign(frames)) {
		return errors.New("bad signature")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	seen := fingerprint(signature)
	if s.recent[seen] || s.older[seen] {
		return errors.New("replayed signature")
	}
	if len(s.recent) == rememberedSignatures {
		s.older, s.recent = s.recent, map[fingerprint]bool{}
	}
	s.recent[seen] = true
	return nil
}
