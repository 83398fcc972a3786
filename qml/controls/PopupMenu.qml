pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// Choices that open under their parent, each with an optional note. Call open().
Flyout {
    id: menu

    property list<string> labels
    property list<string> notes
    property int noteElision: Text.ElideRight

    signal chosen(int index)

    function choose(index: int): void {
        close();
        if (index >= 0)
            chosen(index);
    }

    width: 340
    height: Math.min(list.contentHeight, 480) + 2 * padding
    padding: Theme.labelGap
    onAboutToShow: list.currentIndex = 0

    ListView {
        id: list

        anchors.fill: parent
        model: menu.labels.length
        focus: true
        clip: true
        boundsBehavior: Flickable.StopAtBounds
        keyNavigationWraps: true
        highlightMoveDuration: 0
        Accessible.role: Accessible.PopupMenu
        Keys.onReturnPressed: menu.choose(currentIndex)
        Keys.onEnterPressed: menu.choose(currentIndex)
        Keys.onTabPressed: incrementCurrentIndex()
        Keys.onBacktabPressed: decrementCurrentIndex()

        delegate: AbstractButton {
            id: entry

            required property int index
            readonly property string note: menu.notes[index] ?? ""

            text: menu.labels[index] ?? ""
            width: list.width
            padding: Theme.itemGap
            leftPadding: Theme.gap
            implicitHeight: implicitContentHeight + 2 * padding
            hoverEnabled: true
            Accessible.role: Accessible.MenuItem
            Accessible.name: text
            Accessible.description: note
            onClicked: menu.choose(index)

            background: Box {
                radius: 6
                color: list.currentIndex === entry.index ? Theme.accentWash : entry.hovered ? Theme.well : "transparent"
            }

            contentItem: Column {
                spacing: Theme.lineGap

                Words {
                    width: entry.availableWidth
                    text: entry.text
                    font.pixelSize: Theme.controlFont
                    font.weight: Font.DemiBold
                    elide: Text.ElideRight
                }

                Note {
                    visible: text !== ""
                    width: entry.availableWidth
                    text: entry.note
                    elide: menu.noteElision
                }
            }
        }
    }
}
