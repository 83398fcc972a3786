pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Callers always lie below their callees, so a graph that runs to the callers hangs from the top.
Scroller {
    id: flame

    required property RowView view
    readonly property Item whole: sheet
    readonly property int step: Math.max(16, Math.min(48, Math.floor((height - 8) / Math.max(1, view.depths))))

    objectName: "flame"

    Connections {
        function onChanged(): void {
            flame.contentY = 0;
        }

        target: flame.view
    }

    Item {
        id: sheet

        width: parent.width
        height: Math.max(flame.height - 8, flame.view.depths * flame.step)

        Repeater {
            model: flame.view.bars

            Pressable {
                id: bar

                required property int node
                required property string symbol
                required property int level
                required property real start
                required property real extent
                required property string percent
                required property bool locking
                required property bool marked

                x: Math.round(start * sheet.width)
                y: flame.view.towardsCallers ? level * flame.step : sheet.height - (level + 1) * flame.step
                width: Math.max(1, Math.round((start + extent) * sheet.width) - x - 1)
                height: flame.step - 1
                ringRadius: 3
                text: symbol
                hint: qsTr("%2: %1 of all samples").arg(percent).arg(symbol) // the report's text goes in last
                onClicked: flame.view.zoom(node)

                background: Rectangle {
                    color: Qt.alpha(bar.locking ? Theme.waiting : Theme.accent, (bar.locking ? 0.42 : 0.17 + 0.06 * (bar.level % 2)) + (bar.hovered ? 0.14 : 0))
                    border.color: Theme.text
                    border.width: bar.marked ? 1 : 0
                }

                contentItem: Mono {
                    visible: bar.width > 30
                    leftPadding: Theme.labelGap
                    text: bar.symbol + "  " + bar.percent
                    font.pixelSize: flame.step > 24 ? Theme.controlFont : flame.step > 17 ? Theme.noteFont : Theme.labelFont
                    font.weight: bar.locking ? Font.Bold : Font.Normal
                    verticalAlignment: Text.AlignVCenter
                }
            }
        }
    }
}
