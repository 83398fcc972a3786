import QtQuick
import Lockstep

// A labelled box with places for a number of things, which are laid out as large as they will fit.
Box {
    id: bay

    property string title
    property string help
    property string note // said in the middle, when the things themselves are elsewhere
    property int places: 1
    property bool fromRight: false // for a queue whose head is on the right
    property bool worded: true // each place has room for a word, if few enough are needed
    property real aspect: 1
    property real largest: 36
    property bool lit: false

    readonly property rect inner: Qt.rect(5, 19, width - 10, height - 22)
    readonly property bool roomy: worded && places * 62 <= inner.width
    readonly property int rows: {
        let best = 1;
        for (let tried = 2; !roomy && tried <= 16; ++tried) {
            if (pitchFor(tried) > pitchFor(best))
                best = tried;
        }
        return best;
    }
    readonly property real pitch: roomy ? Math.min(largest, inner.height - 11) : pitchFor(rows)
    readonly property real step: roomy ? Math.min(84, inner.width / places) : pitch * aspect
    readonly property int columns: Math.max(1, Math.floor(inner.width / step + 0.001))

    function pitchFor(lines: int): real {
        return Math.max(1, Math.min(largest, inner.height / lines, inner.width / Math.ceil(Math.max(1, places) / lines) / aspect));
    }

    // The middle of that place, in the parent's coordinates.
    function centreOf(slot: int): point {
        const along = places === 1 && worded ? inner.width / 2 : (slot % columns + 0.5) * step;
        const top = (inner.height - rows * pitch - (roomy ? 11 : 0)) / 2;
        return Qt.point(x + inner.x + (fromRight ? inner.width - along : along), y + inner.y + top + (Math.floor(slot / columns) + 0.5) * pitch);
    }

    radius: 8
    color: lit ? Theme.holdingWash : "transparent"
    outline: lit ? Theme.holding : Theme.line

    Caption {
        x: 8
        y: 3
        width: bay.width - 14
        text: bay.title
        color: bay.lit ? Theme.holding : Theme.muted
        elide: Text.ElideRight

        Hint {
            text: bay.help
        }
    }

    Words {
        anchors.centerIn: parent
        anchors.verticalCenterOffset: 8
        text: bay.note
        font.weight: Font.DemiBold
    }
}
