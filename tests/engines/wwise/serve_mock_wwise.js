// usage: node serve_mock_wwise.js ROUTER_FOLDER PORTS_FILE
//
// Starts the WAMP router that install_router put in ROUTER_FOLDER, and registers the mock Wwise with it. The same mock
// answers over HTTP. Both listen on free loopback ports, which are written to PORTS_FILE when all is ready.
"use strict";

const { once } = require("events");
const fs = require("fs");
const http = require("http");
const { createRequire } = require("module");
const path = require("path");
const { json } = require("stream/consumers");
const { MockWwise, Refusal, functions } = require("./mock_wwise");

const [routerFolder, portsFile] = process.argv.slice(2);
const installed = createRequire(path.resolve(routerFolder, "package.json"));
const autobahn = installed("autobahn");
const Router = installed("fox-wamp");

const router = new Router().listenWAMP({ host: "127.0.0.1", port: 0, path: "/waapi" });
let wwise = new MockWwise(2025);
let fault = {};

const procedures = {
  "mock.reset": ({ year }) => void (wwise = new MockWwise(year)),
  "mock.dump": () => wwise.dump(),
  // Makes the next call of a function fail. "how" is refuse, hang, drop or garble.
  "mock.fail": (wanted) => void (fault = wanted),
};
for (const [name, run] of Object.entries(functions)) {
  procedures[`ak.wwise.core.${name}`] = (args, options) => {
    if (fault.name !== name) return run(wwise, args, options);
    const { how } = fault;
    fault = {};
    if (how === "refuse") throw new Refusal("ak.wwise.locked", "A modal dialog is open");
    if (how === "garble") return { surprise: true };
    if (how === "drop") [...router.clients].at(-1).terminate();
    return new Promise(() => {});
  };
}

// WAAPI puts its own options among a call's WAMP options, which a router does not hand on to the procedure.
let lastOptions = {};
router.on("connection", (socket, request) => {
  if (request.headers.origin) socket.terminate();
  socket.prependListener("message", (data) => {
    const [code, , options] = JSON.parse(data);
    if (code === 48) lastOptions = options;
  });
});

const web = http.createServer(async (request, response) => {
  const { uri, args, options } = await json(request);
  try {
    response.end(JSON.stringify((await procedures[uri](args, options)) ?? {}));
  } catch (problem) {
    response.writeHead(500).end(JSON.stringify({ uri: problem.uri, message: problem.message }));
  }
});

function register(session, uri, run) {
  return session.register(uri, async (_, args) => {
    try {
      return new autobahn.Result([], (await run(args, lastOptions)) ?? {});
    } catch (problem) {
      throw new autobahn.Error(problem.uri ?? "mock.bug", [], { message: problem.message });
    }
  });
}

async function main() {
  await Promise.all([once(router, "listening"), once(web.listen(0, "127.0.0.1"), "listening")]);
  const ports = { wamp: router.address().port, http: web.address().port };
  const connection = new autobahn.Connection({
    url: `ws://127.0.0.1:${ports.wamp}/waapi`,
    realm: "realm1",
    on_user_error: () => {},
  });
  connection.onopen = async (session) => {
    await Promise.all(Object.entries(procedures).map(([uri, run]) => register(session, uri, run)));
    fs.writeFileSync(`${portsFile}.part`, JSON.stringify(ports));
    fs.renameSync(`${portsFile}.part`, portsFile);
  };
  connection.open();
}

// The server ends with the test that started it, even if that crashes.
const parent = process.ppid;
setInterval(() => {
  try {
    process.kill(parent, 0);
  } catch {
    process.exit();
  }
}, 500);
main();
