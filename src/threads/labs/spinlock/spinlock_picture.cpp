#include "threads/labs/spinlock/spinlock_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "threads/sync/qspinlock_word.h"

namespace lockstep::threads {
namespace {

using Phase = SpinlockScene::Phase;
using Field = LockPicture::Field;
using Token = LockPicture::Token;
using Tone = LockPicture::Tone;

constexpr int kServingField = 1;
constexpr int kPendingField = 1;
constexpr int kLockedField = 2;

std::vector<Field> fieldsOf(const SpinlockScene& scene) {
    const std::uint32_t word = scene.word();
    const Tone held = scene.holder() == kNobody ? Tone::Plain : Tone::Holding;
    const bool queued = scene.tail() != kNobody;
    switch (scene.kind()) {
        case LockKind::Tas:
        case LockKind::Ttas:
            return {{"locked", std::to_string(word), "1 while somebody holds the lock.", held}};
        case LockKind::Ticket:
            return {{"next ticket", std::to_string(scene.nextTicket()),
                     "The dispenser. Each arrival takes this number and adds 1."},
                    {"now serving", std::to_string(scene.nowServing()),
                     "The holder's ticket. Unlocking adds 1.", held}};
        case LockKind::Mcs:
            return {{"tail", queued ? scene.label(scene.tail()) + "’s node" : "null",
                     "The last node in the queue. Null means that the lock is free.", held, 1, scene.tail()}};
        case LockKind::Qspinlock: {
            const bool pending = (word & qword::kPending) != 0;
            return {{"tail (bits 16–31)", queued ? scene.label(scene.tail()) : "empty",
                     "Names the last queued node: its CPU plus 1, and which of that CPU's four nodes. T1 "
                     "stands for CPU 0.",
                     Tone::Plain, 2, scene.tail()},
                    {"pending (bit 8)", pending ? "1" : "0",
                     "Set by the first waiter, which then needs no queue node.",
                     pending ? Tone::Waiting : Tone::Plain},
                    {"locked (bits 0–7)", std::to_string(word & qword::kLockedMask),
                     "1 while somebody holds the lock.", held}};
        }
        case LockKind::Mutex: {
            constexpr std::array<const char*, 3> kStates{"0  free", "1  held", "2  held, with sleepers"};
            return {
                {"state", kStates.at(word), "The futex word. 2 tells the unlocker to wake somebody.", held}};
        }
    }
    return {};
}

Token inCrowd(const SpinlockScene& scene, const SpinlockScene::Thread& thread) {
    Token token{.role = thread.overtaken == 0 ? "waiting" : fmt::format("overtaken {}×", thread.overtaken)};
    if (scene.kind() == LockKind::Mutex) {
        token.doing = thread.phase == Phase::Asleep ? "asleep" : "about to try";
    } else if (thread.phase == Phase::SawFree) {
        token.doing = "saw 0, will swap";
    } else {
        token.doing = scene.kind() == LockKind::Tas ? "swaps the word" : "reads the word";
        token.spinsOn = 0;
    }
    return token;
}

Token inQueue(const SpinlockScene& scene, const SpinlockScene::Thread& thread) {
    if (scene.kind() == LockKind::Ticket) {
        const bool called = thread.ticket == scene.nowServing();
        return {.role = fmt::format("ticket {}", thread.ticket),
                .doing = called ? "its turn" : "spins on serving",
                .spinsOn = kServingField};
    }
    switch (thread.phase) {
        case Phase::Pending:
            return {.role = "pending", .doing = "spins on the word", .spinsOn = kLockedField};
        case Phase::HasNode: return {.role = "arriving", .doing = "about to queue", .hasNode = true};
        case Phase::Unlinked:
            return {.role = "queued",
                    .doing = "will link to " + scene.label(thread.predecessor),
                    .hasNode = true};
        case Phase::Queued:
            return {.role = "queued",
                    .doing = thread.granted ? "its flag is set" : "spins on own node",
                    .spinsOnNode = !thread.granted,
                    .hasNode = true};
        case Phase::Head:
            return {.role = "queue head",
                    .doing = "spins on the word",
                    .spinsOn = (scene.word() & qword::kPending) != 0 ? kPendingField : kLockedField,
                    .hasNode = true};
        case Phase::Cleared: return {.role = "queue head", .doing = "about to lock", .hasNode = true};
        default: return {.role = "arriving", .doing = "missed fast path"};
    }
}

Token holding(const SpinlockScene& scene, const SpinlockScene::Thread& thread) {
    Token token{.zone = LockPicture::Zone::Holder, .role = "holds the lock"};
    token.hasNode = scene.kind() == LockKind::Mcs || thread.needsNext;
    if (scene.kind() == LockKind::Ticket) token.doing = fmt::format("ticket {}", thread.ticket);
    if (thread.needsNext) token.doing = thread.next == kNobody ? "waits for a link" : "will set next’s flag";
    return token;
}

// Those that are sure of their place, then the newcomers in the order in which they came.
std::vector<int> lineOf(const SpinlockScene& scene) {
    std::vector<int> line = scene.queue();
    if (scene.pending() != kNobody) line.insert(line.begin(), scene.pending());
    const auto placed = std::ssize(line);
    for (int index = 0; index < scene.threads(); ++index) {
        const Phase phase = scene.thread(index).phase;
        if (phase == Phase::Arrived || phase == Phase::HasNode) line.push_back(index);
    }
    std::sort(line.begin() + placed, line.end(), [&scene](int one, int other) {
        return scene.thread(one).arrival < scene.thread(other).arrival;
    });
    return line;
}

} // namespace

LockPicture pictureOf(const SpinlockScene& scene) {
    const bool fifo = isFifo(scene.kind());
    const bool packed = scene.kind() == LockKind::Qspinlock;
    LockPicture picture{.title = packed ? "Lock word" : "The lock",
                        .word = packed ? fmt::format("0x{:08X}", scene.word()) : "",
                        .lineTitle = fifo ? "Waiting, in order" : "Waiting, in no order",
                        .fields = fieldsOf(scene),
                        .tokens = {}};
    const std::vector<int> line = fifo ? lineOf(scene) : std::vector<int>{};

    for (int index = 0; index < scene.threads(); ++index) {
        const SpinlockScene::Thread& thread = scene.thread(index);
        Token token{.slot = index, .role = "outside", .doing = "working outside the lock"};
        if (thread.phase == Phase::Holding) {
            token = holding(scene, thread);
        } else if (thread.phase != Phase::Outside) {
            token = fifo ? inQueue(scene, thread) : inCrowd(scene, thread);
            token.zone = LockPicture::Zone::Line;
            // In a crowd each thread keeps its own spot, since moving up would suggest an order.
            token.slot = fifo ? static_cast<int>(std::ranges::find(line, index) - line.begin())
                              : scene.threads() - 1 - index;
        }
        token.flag = thread.granted;
        token.linksTo = thread.next;
        picture.tokens.push_back(token);
    }
    return picture;
}

} // namespace lockstep::threads
