pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// One choice among a few. The owner sets `current` in answer to `chosen`.
Box {
    id: control

    property list<string> labels
    property list<string> hints
    property int current: 0
    property int sidePadding: Theme.gap
    readonly property real textWidth: metrics.advanceWidth // of all the labels

    signal chosen(int index)

    implicitWidth: row.width + 6
    implicitHeight: 34
    radius: 8
    color: Theme.well

    TextMetrics {
        id: metrics

        text: Array.from(control.labels).join("")
        font.family: Theme.sans
        font.pixelSize: Theme.controlFont
        font.weight: Font.Medium
    }

    Row {
        id: row

        anchors.centerIn: parent

        Repeater {
            model: control.labels.length

            Pressable {
                id: segment

                required property int index
                readonly property bool selected: index === control.current

                text: control.labels[index] ?? ""
                hint: control.hints[index] ?? ""
                implicitWidth: implicitContentWidth + 2 * control.sidePadding
                implicitHeight: control.height - 6
                Accessible.role: Accessible.RadioButton
                Accessible.checked: selected
                onClicked: control.chosen(index)

                contentItem: Words {
                    text: segment.text
                    color: segment.selected || segment.hovered ? Theme.text : Theme.muted
                    font.pixelSize: Theme.controlFont
                    font.weight: Font.Medium
                    horizontalAlignment: Text.AlignHCenter
                    verticalAlignment: Text.AlignVCenter
                }

                background: Box {
                    visible: segment.selected
                    radius: 6
                    color: Theme.raised
                    outline: Qt.darker(Theme.line, 1.1)
                }
            }
        }
    }
}
