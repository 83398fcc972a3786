#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "threads/labs/spinlock/spinlock_scene.h"

namespace lockstep::threads {

// What to draw of a spinlock scene, short of where.
struct LockPicture {
    enum class Tone : std::uint8_t { Plain, Waiting, Holding };
    enum class Zone : std::uint8_t { Outside, Line, Holder };

    struct Field {
        std::string name;
        std::string value;
        std::string help;
        Tone tone = Tone::Plain;
        int weight = 1;         // its share of the width
        int pointsAt = kNobody; // a thread
    };

    struct Token {
        Zone zone = Zone::Outside;
        int slot = 0; // in the line, 0 is nearest the lock
        std::string role = {};
        std::string doing = {};
        int spinsOn = kNobody; // a field
        bool spinsOnNode = false;
        bool hasNode = false;
        bool flag = false;
        int linksTo = kNobody; // the thread that its node's `next` points at
    };

    std::string title;
    std::string word; // in hexadecimal, if the fields are packed into one
    std::string lineTitle;
    std::vector<Field> fields;
    std::vector<Token> tokens; // by thread
};

LockPicture pictureOf(const SpinlockScene& scene);

} // namespace lockstep::threads
