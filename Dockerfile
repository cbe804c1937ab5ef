FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/tfkube ./cmd/tfkube

# The binary holds the page and the schemas, and opens no connection, so it needs no other file.
FROM scratch
COPY --from=build /out/tfkube /tfkube
USER 65532:65532
WORKDIR /config
EXPOSE 8080
ENTRYPOINT ["/tfkube"]
CMD ["serve", "--listen", ":8080"]
