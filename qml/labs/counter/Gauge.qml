import QtQuick
import Lockstep

// One CPU's delta, filling up or down from the middle towards the batch.
Item {
    id: gauge

    required property Player player
    required property bool hasDelta
    required property int thread
    required property string label
    required property string delta
    required property string uncounted // the page that needs a fold: in no delta, nor yet in the sum
    required property real fill
    required property string status
    required property bool holds
    required property bool waits

    readonly property bool roomy: width >= 60 && height >= 140
    readonly property bool compact: height < 70
    property real level: fill

    // With no gauge to show, the token rises towards the count as it queues for the lock and gets it.
    property real depth: hasDelta || !(holds || waits) ? 1 : holds ? 0.04 : 0.5

    Behavior on depth {
        Glide {
        }
    }

    Behavior on level {
        Glide {
        }
    }

    Words {
        id: reading

        anchors.horizontalCenter: parent.horizontalCenter
        height: gauge.compact ? 0 : 19
        visible: gauge.hasDelta && !gauge.compact
        text: gauge.delta + (gauge.width >= 40 ? gauge.uncounted : "")
        font.family: Theme.mono
        font.pixelSize: gauge.roomy ? Theme.bodyFont : Theme.noteFont
        font.weight: Font.Bold

        Hint {
            text: qsTr("%1’s delta is %2.").arg(gauge.label).arg(gauge.delta) + (gauge.uncounted === "" ? "" : " " + qsTr("The %1 that completes its batch is counted only when it folds.").arg(gauge.uncounted))
        }
    }

    Box {
        id: tube

        anchors.horizontalCenter: parent.horizontalCenter
        y: reading.height
        width: Math.min(36, gauge.width - 8)
        height: token.y - y - (gauge.compact ? 1 : 7)
        visible: gauge.hasDelta
        radius: gauge.compact ? 2 : 5
        color: gauge.holds ? Theme.holdingWash : gauge.waits ? Theme.waitingWash : Theme.well
        outline: gauge.holds ? Theme.holding : gauge.waits ? Theme.waiting : Theme.line

        Rectangle {
            x: 2
            y: tube.height / 2 - (gauge.level > 0 ? height : 0)
            width: tube.width - 4
            height: Math.min(1, Math.abs(gauge.level)) * (tube.height / 2 - 2)
            color: Theme.threadColour(gauge.thread)
        }

        Rectangle {
            x: -2
            y: Math.round(tube.height / 2)
            width: tube.width + 4
            height: 1
            color: Theme.muted
        }
    }

    Token {
        id: token

        anchors.horizontalCenter: parent.horizontalCenter
        y: (gauge.height - size - (gauge.roomy ? 20 : 4)) * gauge.depth
        size: gauge.compact ? Math.min(22, gauge.width) : gauge.roomy ? 32 : 26
        player: gauge.player
        thread: gauge.thread
        text: gauge.label
        status: gauge.status
    }

    Note {
        anchors.horizontalCenter: parent.horizontalCenter
        y: token.y + token.size + 5
        visible: gauge.roomy
        text: gauge.status
        color: gauge.holds ? Theme.holding : gauge.status === "refused" ? Theme.danger : Theme.muted
        font.pixelSize: Theme.labelFont
        font.weight: Font.DemiBold
    }
}
