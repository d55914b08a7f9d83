// What the grader's processes say to each other.
//
//   fenceline ---- report socket ----- the program under test, with layers strict > pipes > simulate
//       |                                  | door socket
//       +------ control socket ------- fenceline-simulator (Oclgrind and the kernel checks)
//
// The simulator is a process of its own, so what it finds is out of a submission's reach. Every
// message on the report and control sockets is one JSON object on one line (wire.h).
//
// NEWS, from a layer or the simulator to the grader, by "type":
//
//   hello     {"from": "strict" | "pipes" | "simulate" | "simulator"}, once, on loading.
//             strict adds "sanitized": whether it sees the host's loads and stores.
//   program   {"id": source_identity(source), "source": text}, from strict, before a build.
//             Outside a lab, the id and the lines of marks are those of source_unfolded(source).
//   build-log {"program": id, "log": text, "stack": STACK}, from strict, when a build fails.
//   finding   {"code", "severity", "message", "marks": [MARK...], "notes": [text...],
//              "facts": {...}}. The first mark is the line at fault. Severity is "error",
//             "warning", or "cause": a failed call, which counts only if the program then goes
//             wrong. The code has a folder in book/findings/.
//             "before_kernels": true puts it before what the simulator has found meanwhile.
//   counters  {"values": {name: number}, "spent": [{"counter", "amount", "mark": MARK}...]}, with
//             "kernel": name from the simulator, which sends one for each launch. strict sends one
//             at the end of a `run` or of the program. Names are listed in each counters.def.
//   notice    {"message": text}: something that the report should say, such as "pipes were supplied".
//   uninspected {"kernel": name, "why": text}: a launch ran, wholly or partly, without kernel checks.
//   overrun   {"kernel": name, "mark": MARK} from the simulator: where it gave a launch up as too long.
//             {} from simulate: the driver has finished that launch.
//   trouble   {"message": text, "fix": text}: the machine, not the program, kept a check from running.
//   whereabouts {"mark": MARK}: from the probe, on WHEREABOUTS_SIGNAL and at exit. Its findings carry
//             "fatal": true, since the program ends with them.
//   trace     only when tracing is on; by "kind":
//     access    {"kernel", "space": "global" | "local", "name", "op": "load" | "store" | "atomic",
//                "program", "line", "element": bytes a lane, "offsets": [bytes, or -1 for an idle
//                lane], "cost", "least"}: an instruction's costliest wave; cost in sectors or passes.
//     race      {"name", "space", "index", "items": [a, b], "accesses": [{"item", "group", "index",
//                "op", "line", "interval": barriers passed}...]}: accesses around a race.
//     timeline  {"commands": [{"id", "queue": number, or -1 for the host, "name", "class": "write" |
//                "read" | "map" | "unmap" | "kernel" | "copy" | "fill" | "marker" | "wait",
//                "after": [id...], "bytes"}...]}: the first commands and what each had to follow.
//
//   MARK      {"label": text, "stack": STACK} or {"label": text, "program": id, "line": n}
//   STACK     ["module+0xoffset"...], innermost first (stack.h)
//
// REQUESTS, from the grader to the simulator, by "ask". Each is answered {"type": "answer", ...}
// after all news that came before it.
//
//   begin     {"seed": n, "count": bool, "trace": bool, "spoil": "" | "local" | "tile" | "image" |
//              "pipe" | "hand-off", "wave": 32 | 64}. A new case. "count" adds the run on an
//             optimised build that gives the COST counters. "spoil" corrupts what kernels read through
//             that mechanism, and silences findings: a program that really uses the mechanism then
//             gives a wrong output.
//   origin    {"words": [32-bit number...]} -> {"made": how many of them kernels made}. A word is made
//             if, since `begin`, a launch left it in memory, and no launch had been handed it before.
//   sync      nothing more.
//   stop      the deadline has passed: a running launch ends with a `hang` finding on its line.
#ifndef FENCELINE_PROTOCOL_H
#define FENCELINE_PROTOCOL_H

// The program under test inherits these sockets; each variable holds a descriptor's number.
#define REPORT_FD_VARIABLE "FENCELINE_REPORT_FD"
#define DOOR_FD_VARIABLE "FENCELINE_DOOR_FD" // SOCK_SEQPACKET; a client sends its own socket in

#define WHEREABOUTS_SIGNAL SIGPWR // one that neither programs nor LLVM handle

// The simulator's ends of its two sockets.
enum { SIMULATOR_CONTROL_FD = 3, SIMULATOR_DOOR_FD = 4 };

// Set when a lab is graded: the device shows a modest GPU's limits, a leak is an error, and no
// launch is too large to inspect.
#define LAB_VARIABLE "FENCELINE_LAB"
#define MEMORY_CAP_VARIABLE "FENCELINE_MEMORY_CAP" // bytes of device memory, if the lab caps it
#define TRACE_VARIABLE "FENCELINE_TRACE"           // set when traces are wanted

#endif
