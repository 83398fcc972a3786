pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

// The outcomes, a line each, under their columns' titles.
ColumnLayout {
    id: table

    required property OutcomesView outcomes
    readonly property int type: width > 1000 ? 18 : 14
    readonly property real labelWidth: Math.max(110, Math.min((width - 330) * 0.5, width - 440))

    spacing: 4
    Layout.preferredWidth: 1 // or the titles, whose widths follow from this one's, would set it

    Row {
        leftPadding: 32
        Layout.fillWidth: true

        Caption {
            text: table.outcomes.condition === "" ? "Final state, or fault" : width < 260 ? "★ meets the condition" : "Final state (★ meets the condition)"
            elide: Text.ElideRight
            width: table.labelWidth
        }

        Repeater {
            model: ["sc model", "tso model"]

            Caption {
                required property string modelData

                text: modelData
                horizontalAlignment: Text.AlignHCenter
                width: 92
            }
        }

        Caption {
            text: "Rounds here"
            horizontalAlignment: Text.AlignRight
            width: table.type * 7.2
        }

        Note {
            text: table.outcomes.status === "" ? "not run yet" : "log scale"
            leftPadding: 10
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
