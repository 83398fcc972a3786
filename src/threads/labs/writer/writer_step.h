#pragma once

#include <cstdint>

#include "threads/labs/writer/model_cpu.h"

// What the writer lab's threads and its scene have to agree on.
namespace lockstep::threads {

// A "turn" is the number of times that the tree was locked before.
enum class WriterStep : std::uint8_t {
    // Encryptors
    Began,    // value: the sector; extra: the write's serial number
    Inserted, // value: the sector; extra: the turn; other: 1 if it woke the writer

    // Tasks of the modelled CPU
    TookTree,    // value: how many writes; extra: the turn
    Submitted,   // a tick of the writer's. value: the sector; extra: ModelCpu::News
    Ran,         // a tick of another task's. extra: ModelCpu::News
    Rescheduled, // other: the next task
    Slept,       // other: the next task; extra: the writer's turn
};

struct WriterShape {
    int encryptors = 0; // the model's tasks follow them
    int depth = 0;
    int reschedEvery = 0; // writes between the writer's reschedule points; 0 if it has none
    ModelCpu::Rules rules;

    [[nodiscard]] int threadOf(int task) const { return encryptors + task; }
    [[nodiscard]] int taskOf(int thread) const { return thread - encryptors; } // negative for an encryptor
};

} // namespace lockstep::threads
