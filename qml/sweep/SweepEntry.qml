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
    implicitHeight: column.height + 10
    radius: 8
    color: selected ? Theme.accentWash : "transparent"
    outline: selected ? Theme.accent : Theme.line

    Column {
        id: column

        x: 8
        y: 6
        width: entry.width - 16

        Pressable {
            text: entry.name
            hint: entry.selected ? "" : "Select this sweep"
            width: column.width
            implicitHeight: implicitContentHeight
            onClicked: entry.results.selected = entry.place

            contentItem: Column {
                Words {
                    width: column.width
                    text: entry.name + (entry.growing ? " (measuring)" : entry.unsaved ? " (not saved)" : "")
                    font.pixelSize: 13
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

            Toggle {
                text: entry.overlays ? "In the plot" : "Other lab or axis"
                on: entry.on && entry.overlays
                enabled: entry.overlays && !entry.selected
                Layout.fillWidth: true
                onClicked: entry.results.toggle(entry.place)
            }

            PushButton {
                text: entry.unsaved ? "Discard" : "Close"
                hint: entry.unsaved ? "It has not been saved, so its figures will be gone" : "Its file stays"
                implicitHeight: 24
                enabled: !entry.growing
                onClicked: entry.results.remove(entry.place)
            }
        }
    }
}
