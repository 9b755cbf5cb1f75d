title: Loopback HTTP requests
description: >-
  HTTP requests between two threads of one Node process, timed by phase. A row is one request, and its four phases add
  up to its total. Runs 1 to 3 were taken on a busy machine, and runs 4 to 6 on a quiet one. Run 4 is published.
source: Measured with `bench/loopback-http.js`, on a shared 2-core virtual machine
license: Apache-2.0
published: 2026-12-25-4
parameters: [connection]
columns:
  connection: { label: Connection, description: "new opens a connection for the request; reused keeps one alive." }
  connect_ns: { label: Connect, display: µs, description: From the call until the client has a connected socket. }
  request_ns: { label: Request, display: µs, description: From then until the server's handler starts. }
  handler_ns: { label: Handler, display: µs, description: The handler builds a JSON body of 100 records. }
  response_ns: { label: Response, display: µs, description: From then until the client has read the last byte. }
  total_ns: { label: Total, display: µs, description: From the call to the last byte. }
remeasure: node bench/loopback-http.js > mine.csv && npx --no-install perfhub compare mine.csv --data loopback
