// The simulator on small pieces of PTX. The expected values are worked out from the PTX ISA.
#include "simulator/driver/Loader.h"
#include "simulator/machine/Launch.h"

#include <doctest/doctest.h>

#include <cstring>

using namespace ompc::simulator;
using ompc::cuda::Result;

namespace {

/// `body` finds its thread's number in `t` and its word of the output at `out`, and leaves its
/// result in `r` or `d`.
std::string kernelAround(const std::string &body, const std::string &before = "") {
  return ".version 9.0\n.target sm_90\n.address_size 64\n" + before +
         ".entry k(.param .u64 all) { .reg .b32 r, t, a, b; .reg .b64 d, e, out, base; .reg .b16 h;"
         ".reg .pred p, q; mov.u32 r, 0; mov.u64 d, 0; mov.u32 t, %tid.x; mov.u32 a, %ctaid.x;"
         "mad.lo.u32 a, a, %ntid.x, t; ld.param.u64 base, [all]; mad.wide.u32 out, a, 8, base;\n" +
         body + "\ncvt.u64.u32 e, r; or.b64 d, d, e; st.u64 [out], d; }";
}

struct Run {
  explicit Run(const std::string &ptx, unsigned threads = 1, unsigned blocks = 1,
               std::optional<uint64_t> seed = {}, Observer *observer = nullptr) {
    Memory memory(1 << 30);
    const std::unique_ptr<Module> module = load(ptx, memory);
    const Address all = memory.allocate(8 * threads * blocks, Memory::Origin::Driver);
    memset(memory.atGlobal(all), 0, 8 * threads * blocks);
    Launch launch{models[3],
                  module->kernels.at("k"),
                  {{blocks, 1, 1}},
                  {{threads, 1, 1}},
                  0,
                  1024,
                  std::vector<std::byte>(32),
                  seed};
    memcpy(launch.parameters.data(), &all, sizeof all);
    if (observer)
      launch.observe = [&] { return std::unique_ptr<Observer>(observer); };
    fault = launch.run();
    words.resize(threads * blocks);
    memcpy(words.data(), memory.atGlobal(all), 8 * words.size());
  }

  std::vector<uint64_t> words;
  std::optional<Fault> fault;
};

std::string refusalOf(const std::string &ptx) {
  try {
    Memory memory(1 << 20);
    load(ptx, memory);
  } catch (const Refusal &refusal) {
    return std::to_string(refusal.line) + ": " + refusal.reason;
  }
  return "";
}

} // namespace

TEST_CASE("instructions give what the ISA says at the edges of their ranges") {
  const std::pair<const char *, uint64_t> cases[] = {
      {"add.sat.s32 r, 0x7fffffff, 5;", 0x7fffffff},
      {"add.cc.u32 a, -1, 2; addc.u32 r, 10, 0;", 11},
      {"sub.cc.u64 e, 0, 1; subc.u32 r, 10, 0;", 9},
      {"mad.hi.cc.u32 a, -1, -1, 2; madc.lo.u32 r, 3, 3, 0;", 10},
      {"mul.hi.s64 d, -2, 3;", UINT64_MAX},
      {"mul.wide.s32 d, -2, 3;", uint64_t(-6)},
      {"mul24.lo.s32 r, 0x01ffffff, 2;", 0xfffffffe},
      {"div.s32 r, 0x80000000, -1;", 0x80000000},
      {"dp4a.s32.u32 r, 0x01ff0002, 0x80030405, 1;", 1 + 10 - 3 + 128},
      {"add.s16x2 r, 0x0001ffff, 0x00020001;", 0x00030000},
      {"shl.b32 r, 1, 32;", 0},
      {"shr.s32 r, -8, 40;", 0xffffffff},
      {"bfe.s32 r, 0xf0, 4, 4;", 0xffffffff},
      {"bfe.u32 r, -1, 28, 8;", 15},
      {"bfi.b32 r, 0xab, 0xffff0000, 12, 8;", 0xfffab000},
      {"bfind.s32 r, -1;", 0xffffffff},
      {"bfind.shiftamt.u32 r, 2;", 30},
      {"fns.b32 r, 0xaaaaaaaa, 3, -2;", 1},
      {"brev.b32 r, 6;", 0x60000000},
      {"shf.r.clamp.b32 r, 1, 7, 99;", 7},
      {"prmt.b32 r, 0x33228100, 0x77665544, 0x9741;", 0xff774481},
      {"prmt.b32.b4e r, 0x33221100, 0x77665544, 1;", 0x66770011},
      {"lop3.b32 r, 0xf0, 0xcc, 0xaa, 0x1e;", 0x1e},
      {"add.rp.f32 r, 0f3F800000, 0f00800000;", 0x3f800001},
      {"fma.rz.f64 d, 0d3FF0000000000000, 1.0, 0d8010000000000000;", 0x3fefffffffffffff},
      {"mul.ftz.f32 r, 0f80000001, 0f4F000000;", 0x80000000},
      {"add.sat.f32 r, 0f7FC00000, 1.0;", 0},
      {"div.rn.f32 r, 0f00000000, 0f00000000;", 0x7fffffff},
      {"min.f32 r, 0f00000000, 0f80000000;", 0x80000000},
      {"max.f32 r, 0f7FC00000, -1.0;", 0xbf800000},
      {"max.NaN.f32 r, 0f7FC00000, -1.0;", 0x7fffffff},
      {"rcp.approx.ftz.f64 d, 3.0;", 0x3fd5555500000000},
      {"setp.ltu.f32 p|q, 0f7FC00000, 1.0; selp.u32 r, 1, 2, p; @q mov.u32 r, 9;", 1},
      {"set.lo.u32.u32 r, 1, -1;", 0xffffffff},
      {"cvt.rni.s32.f32 r, 2.5;", 2},
      {"cvt.rzi.u32.f64 r, 1e20;", 0xffffffff},
      {"cvt.rzi.s32.f32 r, 0f7FC00000;", 0},
      {"cvt.rzi.s32.f64 r, 0d7FF8000000000000;", 0x80000000},
      {"cvt.sat.u8.s32 r, 300;", 255},
      {"cvt.s32.s8 r, 0x180;", 0xffffff80},
      {"cvt.rz.f32.u64 r, -1;", 0x5f7fffff},
      {"cvt.rn.f16x2.f32 r, 65520.0, 0f33000001;", 0x7c000001},
      {"cvt.rz.f16.f32 h, 1e9; cvt.u32.u16 r, h;", 0x7bff},
      {"fma.rn.bf16x2 r, 0x40003f80, 0x40404000, 0x3f803f80;", 0x40e04040},
      {"mov.b64 d, {1, 2};", 0x200000001},
      {"st.u32 [out], 5; atom.inc.u32 a, [out], 5; atom.dec.u32 a, [out], 9; ld.u32 r, [out];", 9},
      {"st.u32 [out], 1; red.global.add.f32 [out], 0f00000001; ld.u32 r, [out];", 0},
      {"st.u8 [out], 0xfe; ld.s8 r, [out];", 0xfffffffe},
      {"{ .local .b32 fresh; ld.local.u32 r, [fresh]; }", 0xffffffff},
      {"list: .branchtargets one, two; brx.idx 1, list; one: add.u32 r, r, 1; two: add.u32 r, r, "
       "2;",
       2},
  };
  for (const auto &each : cases) {
    INFO(std::string(each.first));
    // A whole warp and a part of one take different code.
    const Run run(kernelAround(each.first), 33);
    CHECK(!run.fault);
    CHECK(run.words[5] == each.second);
    CHECK(run.words[32] == each.second);
  }
}

TEST_CASE("lanes exchange values, under any seed") {
  using Expected = uint64_t (*)(unsigned);
  const std::pair<const char *, Expected> cases[] = {
      {"shfl.sync.down.b32 r|p, t, 3, 0x181f, -1; @!p mov.u32 r, 99;",
       [](unsigned t) -> uint64_t { return t % 8 < 5 ? t + 3 : 99; }},
      {"shfl.sync.up.b32 r, t, 1, 0, -1;", [](unsigned t) -> uint64_t { return t - (t % 32 > 0); }},
      {"and.b32 a, t, 1; setp.eq.u32 p, a, 1; @p bra odd; shfl.sync.bfly.b32 r, 10, 1, 31, -1;"
       "bra end; odd: shfl.sync.bfly.b32 r, 20, 1, 31, -1; end:",
       [](unsigned t) -> uint64_t { return t % 2 ? 10 : 20; }},
      {"setp.lt.u32 p, t, 36; vote.sync.ballot.b32 r, !p, -1;",
       [](unsigned t) -> uint64_t { return t < 32 ? 0 : 0xfffffff0; }},
      {"shr.u32 a, t, 2; match.any.sync.b32 r, a, -1;",
       [](unsigned t) -> uint64_t { return 15u << (t % 32 & ~3); }},
      {"neg.s32 a, t; redux.sync.min.s32 r, a, -1;",
       [](unsigned t) -> uint64_t { return -(t | 31); }},
      {"setp.lt.u32 p, t, 40; bar.red.popc.u32 r, 0, p;", [](unsigned) -> uint64_t { return 40; }},
      {"setp.ge.u32 p, t, 7; @p exit; barrier.sync 0; redux.sync.add.u32 r, t, -1;",
       [](unsigned t) -> uint64_t { return t < 7 ? 21 : 0; }},
  };
  for (const auto &each : cases)
    for (const std::optional<uint64_t> seed : {std::optional<uint64_t>(), {1}, {2}}) {
      INFO(std::string(each.first));
      const Run run(kernelAround(each.first), 64, 1, seed);
      REQUIRE(!run.fault);
      for (unsigned t = 0; t < 64; t++)
        CHECK(run.words[t] == each.second(t));
    }
}

TEST_CASE("lanes that leave a loop early wait for the others, wherever the code after it stands") {
  const Run run(
      kernelAround("bra loop; after: activemask.b32 r; bra end;"
                   "loop: add.u32 a, a, -1; setp.lt.s32 p, a, 0; @p bra after; bra loop; end:"),
      32);
  CHECK(run.words == std::vector<uint64_t>(32, 0xffffffff));
}

TEST_CASE("lanes and resident blocks may wait for each other") {
  // Each thread waits for its turn, and the last block's last thread has the first.
  const std::string ptx = kernelAround(
      "sub.u32 a, 199, a; wait: ld.acquire.gpu.u32 b, [turn]; setp.ne.u32 p, a, b; @p bra wait;"
      "atom.add.u32 r, [turn], 1;",
      ".global .u32 turn;");
  const Run run(ptx, 10, 20);
  for (unsigned i = 0; i < 200; i++)
    CHECK(run.words[i] == 199 - i);
}

TEST_CASE("a seed shuffles the threads, and the same way each time") {
  const std::string ptx = kernelAround("atom.add.u32 r, [count], 1;", ".global .u32 count;");
  CHECK(Run(ptx, 64, 8, 1).words == Run(ptx, 64, 8, 1).words);
  CHECK(Run(ptx, 64, 8, 1).words != Run(ptx, 64, 8, 2).words);
}

TEST_CASE("what a GPU faults on stops the launch") {
  const std::tuple<const char *, Result, const char *> cases[] = {
      {"ld.u32 r, [base+512];", Result::IllegalAddress,
       "offset 512 of an allocation, which has 512"},
      {"ld.u32 r, [base-4];", Result::IllegalAddress, "offset -4"},
      {"ld.u32 r, [d];", Result::IllegalAddress, "null pointer"},
      {"st.u32 [0x7f0000000000], 1;", Result::IllegalAddress, "host's"},
      {"ld.u32 r, [base+2];", Result::MisalignedAddress, "not a multiple of 4"},
      {"{ .shared .b32 s; ld.shared.u32 r, [s+4]; }", Result::IllegalAddress,
       "shared memory, which has 4"},
      {"{ .local .b32 l; cvta.local.u64 e, l; st.u64 [base], e; bar.sync 0; ld.u64 e, [base];"
       "ld.u32 r, [e]; }",
       Result::IllegalAddress, "another thread's stack"},
      {"{ .local .b32 l; cvta.local.u64 e, l; atom.add.u32 r, [e], 1; }",
       Result::InvalidAddressSpace, "no atomics"},
      {"alloca.u64 e, 1025;", Result::StackError, "stack of 1024 bytes"},
      {"shfl.sync.idx.b32 r, t, 0, 31, 0xffff;", Result::IllegalInstruction, "lane 16"},
      {"setp.eq.u32 p, t, 3; @p bar.warp.sync 0x18; barrier.sync 0;", Result::LaunchFailed,
       "lane 4"},
      {"shr.u32 a, t, 5; bar.sync a;", Result::LaunchFailed, "for ever at barrier"},
      {"setp.eq.u32 p, t, 3; @p bar.sync 0; @!p bar.sync 0;", Result::IllegalInstruction,
       "aligned"},
      {"x: .callprototype _ (); call base, (), x;", Result::InvalidPc, "not to a function"},
      {".loc 1 12 7\n setp.eq.u32 p, t, 37; @p trap;", Result::LaunchFailed,
       "caf\xc3\xa9.c:12:7: error: a thread stops the kernel with a trap\nnote: this is thread 37 "
       "of block 0"},
  };
  for (const auto &each : cases) {
    INFO(std::string(std::get<0>(each)));
    const Run run(kernelAround(std::get<0>(each), ".file 1 \"caf\\303\\251.c\"\n"), 64);
    REQUIRE(run.fault);
    INFO(run.fault->message);
    CHECK(run.fault->result == std::get<1>(each));
    CHECK(run.fault->message.find(std::get<2>(each)) != std::string::npos);
  }
}

TEST_CASE("what is not simulated, or is wrong, is refused by name and with its line") {
  const std::pair<const char *, const char *> cases[] = {
      {"mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {d, e}, {d}, {d}, {d, e};", "tensor cores"},
      {"tex.1d.v4.s32.s32 {a, a, a, a}, [d, {a}];", "textures"},
      {"barrier.cluster.arrive;", "clusters"},
      {"mov.u32 r, %clusterid.x;", "clusters"},
      {"add.fast.u32 r, 1, 2;", "'.fast'"},
      {"add.u32 r, 1;", "too few operands"},
      {"add.u32 r, nothing, 1;", "'nothing' is not declared"},
      {"sqrt.u32 r, 4;", "does not know this instruction"},
      {"add.u32 r 1, 2;", "expected ';'"},
  };
  for (const auto &each : cases) {
    const std::string refusal = refusalOf(kernelAround(each.first));
    INFO(refusal);
    CHECK(refusal.starts_with("5: "));
    CHECK(refusal.find(each.second) != std::string::npos);
  }
  CHECK(refusalOf(kernelAround("{ .shared .b8 s[49153]; mov.u32 r, s; }")).find("49152") !=
        std::string::npos);
  CHECK(refusalOf(kernelAround(std::string(100000, '{'))).find("nested") != std::string::npos);
}

TEST_CASE("an observer sees each statement once, and each access with its lanes") {
  static unsigned statements, stores;
  struct Counter : Observer {
    void executing(const Warp &, const Instruction &instruction, Mask, Mask) override {
      statements += instruction.begins && instruction.line == 5;
    }
    void accessing(const Warp &, const Instruction &instruction, Mask lanes, const Row &at,
                   Use) override {
      stores += instruction.line == 5 && lanes == 0xf && at[3] - at[0] == 24;
    }
  };
  const Run run(kernelAround("setp.lt.u32 p, t, 4; add.ftz.sat.f32 r, r, r; @p st.u32 [out], 1;"),
                32, 1, {}, new Counter);
  CHECK(statements == 3);
  CHECK(stores == 1);
}
