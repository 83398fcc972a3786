import QtQuick
import Lockstep

// Where things go in the spinlock scene, for its size and its number of threads.
Item {
    required property SpinlockView view
    property bool settled
    readonly property int threads: Math.max(1, view.tokens.count)
    readonly property bool compact: threads > 16
    readonly property real spare: height - 250

    readonly property real fieldsWidth: Math.min(width, 290 * view.fields.count)
    readonly property real fieldsLeft: (width - fieldsWidth) / 2
    readonly property real fieldsBottom: 72

    readonly property rect holderBox: Qt.rect(width - 122, fieldsBottom + (compact ? 26 : 38) + spare * 0.45, 122, compact ? 80 : 98 + spare * 0.2)
    readonly property real lineWidth: holderBox.x - 4
    readonly property real slotWidth: compact ? 25 : Math.min(128, lineWidth / threads)
    readonly property bool roomy: slotWidth >= 72 // a card with words fits
    readonly property real outsideLeft: compact ? 0 : 112
    readonly property real outsidePitch: compact ? width / 32 : Math.min(42, (width - outsideLeft) / threads)

    function inLine(slot: int): point {
        const columns = compact ? Math.floor(lineWidth / slotWidth) : threads + 1;
        const x = lineWidth - (slot % columns + 0.5) * slotWidth - (compact ? 4 : 0);
        return Qt.point(x, compact ? holderBox.y + 14 + 26 * Math.floor(slot / columns) : holderBox.y + 28);
    }

    function outside(slot: int): point {
        if (!compact)
            return Qt.point(outsideLeft + (slot + 0.5) * outsidePitch, height - 18);
        return Qt.point((slot % 32 + 0.5) * outsidePitch, height - 36 + 24 * Math.floor(slot / 32));
    }
}
