#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "threads/labs/writer/writer_step.h"
#include "threads/recording/scene.h"

namespace lockstep::threads {

// Each write on its way from an encryptor to the disk, and the modelled CPU that the writer needs for it.
class WriterScene final : public Scene {
public:
    struct Item {
        int sector = 0;
        std::uint32_t serial = 0;

        auto operator<=>(const Item&) const = default;
    };

    struct Queue {
        std::vector<Item> tree = {}; // both sorted
        std::vector<Item> batch = {};
        std::uint32_t turn = 0;
        std::uint32_t begun = 0;
        std::uint32_t completed = 0;
        bool wakeup = false; // on its way to the writer
    };

    // Since the start of the recording.
    struct Score {
        int submitted = 0;
        int played = 0;
        int missed = 0;
    };

    WriterScene(const WriterShape& shape, const ModelCpu& cpu, Queue queue)
        : shape_(shape),
          cpu_(cpu),
          queue_(std::move(queue)),
          encrypting_(static_cast<std::size_t>(shape.encryptors)) {}

    [[nodiscard]] std::unique_ptr<Scene> clone() const override {
        return std::make_unique<WriterScene>(*this);
    }
    void apply(const Event& event) override;
    [[nodiscard]] std::string narrate(const Event& event) const override;
    [[nodiscard]] std::string whyWaiting(int index) const override;
    [[nodiscard]] int threads() const override { return shape_.threadOf(shape_.rules.tasks()); }
    [[nodiscard]] std::string label(int index) const override;
    [[nodiscard]] Lane lane(int index) const override;
    [[nodiscard]] bool routine(const Event& event) const override;
    [[nodiscard]] Fit fit(const Event& event, std::span<const Event> upcoming) const override;
    [[nodiscard]] std::int64_t watched() const override { return 0; }
    [[nodiscard]] std::optional<std::int64_t> sighting(const Event& /*event*/) const override { return {}; }

    [[nodiscard]] const WriterShape& shape() const { return shape_; }
    [[nodiscard]] const ModelCpu& cpu() const { return cpu_; }
    [[nodiscard]] const Queue& queue() const { return queue_; }
    [[nodiscard]] int inFlight() const { return static_cast<int>(queue_.begun - queue_.completed); }
    [[nodiscard]] const std::optional<Item>& encrypting(int index) const {
        return encrypting_.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] std::string status(int index) const; // a word or two for its token

private:
    void tick(const Event& event);
    [[nodiscard]] bool admits(const Event& event) const;

    WriterShape shape_;
    ModelCpu cpu_;
    Queue queue_;
    std::vector<std::optional<Item>> encrypting_;
    Score score_;
};

} // namespace lockstep::threads
