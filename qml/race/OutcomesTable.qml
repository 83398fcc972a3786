pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

// The outcomes, a line each, under their columns' titles.
ColumnLayout {
    id: table

    required property OutcomesView outcomes
    readonly property int type: width > 1000 ? 18 : 14
    readonly property real labelWidth: Math.max(150, (width - 330) * 0.5)

    spacing: 4

    RowLayout {
        spacing: 0
        Layout.leftMargin: 32

        Caption {
            text: table.outcomes.condition === "" ? "Final state, or fault" : "Final state (★ meets the condition)"
            elide: Text.ElideRight
            Layout.preferredWidth: table.labelWidth
        }

        Repeater {
            model: ["sc model", "tso model"]

            Caption {
                required property string modelData

                text: modelData
                horizontalAlignment: Text.AlignHCenter
                Layout.preferredWidth: 92
            }
        }

        Caption {
            text: "Rounds here"
            horizontalAlignment: Text.AlignRight
            Layout.preferredWidth: table.type * 7.2
            Layout.rightMargin: 10
        }

        Note {
            text: table.outcomes.status === "" ? "not run yet" : "log scale"
            Layout.fillWidth: true
        }
    }

    Scroller {
        id: scroller

        spacing: 3
        Layout.fillWidth: true
        Layout.fillHeight: true

        Repeater {
            model: table.outcomes.rows

            OutcomeLine {
                width: scroller.width - 16
                outcomes: table.outcomes
                labelWidth: table.labelWidth
                type: table.type
            }
        }

        Note {
            visible: table.outcomes.rows.count === 0 && !table.outcomes.searching
            text: "No run finishes and passes the filter."
            leftPadding: 28
        }
    }
}
