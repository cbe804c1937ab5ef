package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	jsonType = "application/json"
	// worthCompressing is about one packet.
	worthCompressing = 1400
)

// A compressor is a megabyte of tables, so answers share them.
var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	return compressor
}}

// send writes an answer. If that fails, the client has gone and there is nobody to tell.
func send(w http.ResponseWriter, r *http.Request, status int, mediaType string, body []byte) {
	w.Header().Set("Content-Type", mediaType)
	if len(body) < worthCompressing || !chooseGzip(w, r) {
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		w.WriteHeader(status)
		_, _ = w.Write(body)
		return
	}
	w.WriteHeader(status)
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	compress(w, compressor, body)
}

func compress(w io.Writer, compressor *gzip.Writer, body []byte) {
	compressor.Reset(w)
	_, _ = compressor.Write(body)
	_ = compressor.Close()
}

// chooseGzip reports whether the client takes gzip, and sets the headers that say what is sent.
func chooseGzip(w http.ResponseWriter, r *http.Request) bool {
	w.Header().Set("Vary", "Accept-Encoding")
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, weighted := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" && (!weighted || strings.Trim(weight, "0.") != "") {
			w.Header().Set("Content-Encoding", "gzip")
			return true
		}
	}
	return false
}

// asset serves content that never changes while the server runs. It is loaded
// and compressed on first use, and a client that has it is told so.
func asset(mediaType string, load func() ([]byte, error)) http.HandlerFunc {
	type representation struct {
		data []byte
		tag  string
	}
	tagged := func(data []byte) representation {
		digest := sha256.Sum256(data)
		return representation{data, fmt.Sprintf(`"%x"`, digest[:12])}
	}
	plain := sync.OnceValue(func() representation {
		data, err := load()
		if err != nil {
			panic(err) // every asset is built into the binary
		}
		return tagged(data)
	})
	packed := sync.OnceValue(func() representation {
		var buf bytes.Buffer
		compress(&buf, gzip.NewWriter(nil), plain().data)
		return tagged(buf.Bytes())
	})
	return func(w http.ResponseWriter, r *http.Request) {
		chosen := plain()
		if len(chosen.data) >= worthCompressing && mediaType != fontType && chooseGzip(w, r) {
			chosen = packed()
		}
		w.Header().Set("Content-Type", mediaType)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", chosen.tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(chosen.data))
	}
}
