pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

Page {
    id: page

    required property Classroom session
    readonly property int columns: Math.max(1, Math.min(4, Math.floor(width / 330)))
    readonly property real cell: (scroller.width - 16 - 8 * (columns - 1)) / columns

    // A clicker goes on to the first of these that is not done.
    function turn(direction: int): void {
        for (let index = 0; direction > 0 && index < cards.count; ++index) {
            const card = cards.itemAt(index) as CourseCard;
            if (!card.done)
                return session.open(card.name);
        }
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 6

        RowLayout {
            spacing: 6

            Title {
                text: page.session.heading
            }

            PushButton {
                visible: page.session.folder !== ""
                text: "Reload"
                hint: "Read " + page.session.folder + " again"
                onClicked: page.session.openFolder(page.session.folder)
            }

            PushButton {
                visible: page.session.folder !== ""
                text: "Built-in course"
                onClicked: page.session.openFolder("")
            }

            PushButton {
                text: "Open a course"
                hint: "A teacher's folder of lessons and exercises"
                onClicked: page.session.chooseFolder()
            }
        }

        Prose {
            markdown: page.session.summary
            color: Theme.muted
            withTerms: false
            Layout.fillWidth: true
        }

        RowLayout {
            spacing: 6

            Segmented {
                objectName: "tabs"
                labels: ["Lessons", "Break it", "Fix it", "Glossary"]
                hints: ["Predict, run, and see why", "Find the schedule that fails, with no search to help", "Mend the code, and let the search judge it", "The terms that lessons underline"]
                current: page.session.tab
                onChosen: index => page.session.tab = index
            }

            Words {
                objectName: "tally"
                text: page.session.tally
                color: Theme.muted
                horizontalAlignment: Text.AlignRight
                elide: Text.ElideLeft
                Layout.fillWidth: true
                Layout.rightMargin: 6
            }

            PushButton {
                text: "Export"
                hint: "Your progress, as a CSV file"
                onClicked: page.session.chooseExport()
            }

            PushButton {
                text: "Reset"
                hint: "Forget your progress in this course"
                onClicked: page.session.askToReset()
            }
        }

        Banner {
            objectName: "trouble"
            text: page.session.trouble
            severe: true
            Layout.fillWidth: true
        }

        Scroller {
            id: scroller

            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.leftMargin: -4
            Layout.rightMargin: -12

            Grid {
                columns: page.columns
                spacing: 8

                Repeater {
                    id: cards

                    model: [page.session.lessons, page.session.challenges, page.session.repairs, null][page.session.tab]

                    CourseCard {
                        width: page.cell
                    }
                }

                Repeater {
                    model: page.session.tab === 3 ? page.session.terms : null

                    Prose {
                        required property string name
                        required property string meaning

                        width: page.cell
                        markdown: "**" + name + "**  \n" + meaning
                        withTerms: false
                        font.pixelSize: 13
                        rightPadding: 12
                    }
                }
            }

            Words {
                visible: cards.count === 0 && page.session.tab < 3
                text: "This course has none of these."
                color: Theme.muted
            }
        }
    }
}
