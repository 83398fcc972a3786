import QtQuick
import QtQuick.Layouts
import Lockstep

// Steps a second. The owner sets `speed` in answer to `chosen`.
RowLayout {
    id: control

    property real speed: 1

    signal chosen(real speed)

    spacing: Theme.itemGap

    Note {
        text: qsTr("Speed")
    }

    Track {
        id: track

        from: -2
        to: 5
        stepSize: 0.5
        value: Math.log2(control.speed)
        Layout.preferredWidth: 100
        Accessible.name: qsTr("Speed")
        onMoved: control.chosen(Math.pow(2, value))

        Hint {
            text: qsTr("Steps a second: %1").arg(Number(control.speed.toPrecision(2)))
            focused: track.activeFocus
        }
    }
}
