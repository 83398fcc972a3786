#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "threads/labs/credcache/cred.h"

namespace lockstep::threads {

// Linux's hash_32().
constexpr int bucketOf(int uid, int hashBits) {
    const std::uint32_t hash = static_cast<std::uint32_t>(uid) * 0x61C88647U;
    return static_cast<int>(std::uint64_t{hash} >> (32 - hashBits)); // wide, since it may shift by 32
}

// A hash table whose chains may be walked under RCU while the holder of the cache's lock changes them.
class CredTable {
public:
    explicit CredTable(int hashBits) : hashBits_(hashBits), heads_(std::size_t{1} << hashBits) {}

    [[nodiscard]] int hashBits() const { return hashBits_; }
    [[nodiscard]] int buckets() const { return 1 << hashBits_; }
    [[nodiscard]] Cred* first(int bucket) const { return heads_[static_cast<std::size_t>(bucket)].load(); }

    [[nodiscard]] Cred* find(int uid) const {
        Cred* cred = first(bucketOf(uid, hashBits_));
        while (cred != nullptr && cred->uid.load() != uid) cred = cred->next.load();
        return cred;
    }

    // hlist_add_head_rcu(): the credential is whole before anything leads to it.
    void chain(Cred& cred) {
        cred.next.store(headOf(cred).load());
        headOf(cred).store(&cred);
    }

    // hlist_del_rcu(): its own link stays, since a reader may be standing on it.
    void unchain(Cred& cred) {
        std::atomic<Cred*>* link = &headOf(cred);
        while (link->load() != &cred) link = &link->load()->next;
        link->store(cred.next.load());
    }

private:
    std::atomic<Cred*>& headOf(const Cred& cred) {
        return heads_[static_cast<std::size_t>(bucketOf(cred.uid.load(), hashBits_))];
    }

    int hashBits_;
    std::vector<std::atomic<Cred*>> heads_;
};

} // namespace lockstep::threads
