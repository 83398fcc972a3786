pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Rows and anchors, because Qt 6.4 does not lay out a nested layout again when its children come and go.
Column {
    id: header

    required property ReportsSession session
    readonly property bool open: session.count > 0

    spacing: 2

    Item {
        width: parent.width
        height: 30

        Title {
            anchors.verticalCenter: parent.verticalCenter
            text: header.session.title
        }

        Row {
            anchors.right: parent.right
            spacing: 6

            Words {
                anchors.verticalCenter: parent.verticalCenter
                visible: header.session.reading
                text: "Reading…"
                color: Theme.muted
            }

            PushButton {
                visible: header.session.reading
                text: "Cancel"
                onClicked: header.session.cancel()
            }

            PushButton {
                visible: header.open
                text: "Published ▾"
                hint: "The evidence of the five incidents"
                onClicked: published.open()

                PopupMenu {
                    id: published

                    width: 260
                    labels: header.session.evidenceTitles
                    notes: header.session.evidenceTools
                    onChosen: index => header.session.openEvidence(index)
                }
            }

            PushButton {
                visible: header.open
                text: "Open…"
                hint: "Open another report, or two to compare (Ctrl+O)"
                onClicked: header.session.browse(false)
            }

            PushButton {
                visible: header.open
                text: "Paste"
                hint: "Read the clipboard instead (Ctrl+V)"
                onClicked: header.session.paste(false)
            }

            PushButton {
                visible: header.open
                text: "Close"
                onClicked: header.session.close()
            }
        }
    }

    Words {
        objectName: "summary"
        width: parent.width
        text: header.open ? header.session.summary : "What does the kernel’s own evidence say about contention?"
        color: header.open ? Theme.text : Theme.muted
        elide: Text.ElideMiddle
    }

    Note {
        objectName: "notes"
        width: parent.width
        visible: text !== ""
        text: header.session.notes
        wrapMode: Text.Wrap
    }

    Item {
        width: parent.width
        height: 39
        visible: header.open

        Row {
            y: 5
            spacing: 6

            Segmented {
                objectName: "views"
                visible: header.session.count === 2
                labels: ["Before", "After", "Compare"]
                hints: [header.session.titles[0] ?? "", header.session.titles[1] ?? "", "What changed from one to the other"]
                current: header.session.view
                onChosen: index => header.session.view = index
            }

            Segmented {
                objectName: "forms"
                visible: header.session.view !== ReportsSession.Compared
                labels: ["Table", "Text"]
                hints: ["What was read from the report", "The report as it arrived, with its line numbers"]
                current: header.session.showsText ? 1 : 0
                onChosen: index => header.session.showsText = index === 1
            }

            PushButton {
                objectName: "figure"
                visible: header.session.figures.length > 1
                text: "By " + (header.session.figures[header.session.figure] ?? "") + " ▾"
                hint: "The figure to compare"
                onClicked: figures.open()

                PopupMenu {
                    id: figures

                    width: 200
                    labels: header.session.figures
                    onChosen: index => header.session.figure = index
                }
            }

            Repeater {
                model: header.session.otherFormats.length

                PushButton {
                    required property int index

                    text: "Read the " + (header.session.otherFormats[index] ?? "")
                    hint: "The same text holds this report too"
                    onClicked: header.session.readAs(index)
                }
            }
        }

        Row {
            anchors.right: parent.right
            y: 6
            spacing: 6

            PushButton {
                visible: header.session.count === 2
                text: "Swap"
                hint: "Exchange before and after"
                onClicked: header.session.swap()
            }

            PushButton {
                text: "Compare with ▾"
                hint: "Take this report as before, and another as after"
                onClicked: second.open()

                PopupMenu {
                    id: second

                    x: parent.width - width
                    width: 200
                    labels: ["A file…", "The clipboard"]
                    notes: ["", "Ctrl+Shift+V"]
                    onChosen: index => index === 0 ? header.session.browse(true) : header.session.paste(true)
                }
            }
        }
    }
}
