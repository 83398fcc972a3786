#include "threads/lab/script.h"

namespace lockstep::threads {

void Director::step() {
    if (ended()) return;
    remarks_.push_back(script_.cues[cue_].remark);
    if (run_->step(script_.cues[cue_].thread).kind == Event::kStayed) ++cue_;

    const Scene& scene = run_->recording().present();
    while (!ended() && script_.cues[cue_].until(scene)) ++cue_;
    if (ended()) remarks_.back() = script_.verdict(scene);
}

std::string Director::remarkAt(std::int64_t position) const {
    if (position == 0) return script_.cues.front().remark;
    return position <= std::ssize(remarks_) ? remarks_[static_cast<std::size_t>(position - 1)] : "";
}

} // namespace lockstep::threads
