import QtQuick
import QtQuick.Layouts
import Lockstep

// One sweep in the list of results.
Box {
    id: entry

    required property ResultsView results
    required property int place
    required property string name
    required property string about
    required property bool on
    required property bool overlays
    required property bool unsaved
    required property bool growing
    readonly property bool selected: place === results.selected

    objectName: "sweep " + name
    implicitHeight: column.height + Theme.gap
    radius: 8
    color: selected ? Theme.accentWash : "transparent"
    outline: selected ? Theme.accent : Theme.line

    Column {
        id: column

        x: Theme.groupGap
        y: Theme.itemGap
        width: entry.width - 2 * Theme.groupGap

        Pressable {
            text: entry.name
            hint: entry.selected ? "" : qsTr("Select this sweep")
            width: column.width
            implicitHeight: implicitContentHeight
            onClicked: entry.results.selected = entry.place

            contentItem: Column {
                Words {
                    width: column.width
                    text: entry.growing ? qsTr("%1 (measuring)").arg(entry.name) : entry.unsaved ? qsTr("%1 (not saved)").arg(entry.name) : entry.name
                    font.pixelSize: Theme.controlFont
                    font.weight: Font.DemiBold
                    elide: Text.ElideMiddle
                }

                Note {
                    width: column.width
                    text: entry.about
                    wrapMode: Text.Wrap
                }
            }
        }

        RowLayout {
            width: column.width

            ThemedSwitch {
                text: entry.overlays ? qsTr("In the plot") : qsTr("Other lab or axis")
                checked: entry.on && entry.overlays
                enabled: entry.overlays && !entry.selected
                Layout.fillWidth: true
                onToggled: entry.results.toggle(entry.place)
            }

            PushButton {
                text: entry.unsaved ? qsTr("Discard") : qsTr("Close")
                hint: entry.unsaved ? qsTr("It has not been saved, so its figures will be gone") : qsTr("Its file stays")
                implicitHeight: 24
                enabled: !entry.growing
                onClicked: entry.results.remove(entry.place)
            }
        }
    }
}
