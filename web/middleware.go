package web

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"

	"github.com/go-chi/chi/v5"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// statusClientGone is nginx's status for a request that its client gave up on,
// as the page does on each key.
const statusClientGone = 499

func secured(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cross-Origin-Opener-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// headAsGet routes HEAD as GET. net/http drops the body.
func headAsGet(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			chi.RouteContext(r.Context()).RouteMethod = http.MethodGet
		}
		next.ServeHTTP(w, r)
	})
}

// recovered turns a panic into an answer. Only its type and its stack are
// logged, because its text could quote the request.
func (s *Server) recovered(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() {
			if p := recover(); p != nil {
				s.logger.Error("panic", "type", fmt.Sprintf("%T", p), "stack", string(debug.Stack()))
				sendError(w, r, refuse(http.StatusInternalServerError, "Internal error", "this is a bug in tfkube; the command shows more for the same input"))
			}
		}()
		next.ServeHTTP(w, r)
	})
}

// logged names the route, never the URL, whose query may hold variables.
func (s *Server) logged(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, answer := time.Now(), &recorder{ResponseWriter: w}
		next.ServeHTTP(answer, r)
		route, level := chi.RouteContext(r.Context()).RoutePattern(), slog.LevelInfo
		if route == "/healthz" {
			level = slog.LevelDebug
		}
		s.logger.LogAttrs(r.Context(), level, "request",
			slog.String("method", r.Method), slog.String("route", route), slog.Int("status", answer.outcome(r)),
			slog.Int64("request_bytes", r.ContentLength), slog.Int("answer_bytes", answer.bytes),
			slog.Float64("milliseconds", float64(time.Since(started).Microseconds())/1000))
	})
}

// recorder notes an answer's status and size.
type recorder struct {
	http.ResponseWriter
	status, bytes int
}

func (r *recorder) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(p []byte) (int, error) {
	n, err := r.ResponseWriter.Write(p)
	r.bytes += n
	return n, err
}

// Unwrap lets an [http.ResponseController] reach the connection.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func (r *recorder) outcome(req *http.Request) int {
	if req.Context().Err() != nil && r.status >= http.StatusBadRequest && r.status < http.StatusInternalServerError {
		return statusClientGone
	}
	return cmp.Or(r.status, http.StatusOK)
}
