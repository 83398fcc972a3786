pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

PanelFrame {
    id: panel

    required property ExercisePlayer exercise
    readonly property bool passed: exercise.result === "passed"
    readonly property string result: exercise.result
    readonly property bool away: App.page !== (exercise.isFix ? "scenarios" : "lesson")

    objectName: "exercise panel"
    caption: exercise.isFix ? "Fix it" : "Break it"
    heading: exercise.title
    onResultChanged: {
        if (result !== "")
            reveal(verdict);
    }
    buttons: [
        PushButton {
            text: "Hint"
            enabled: panel.exercise.hintsLeft > 0
            hint: panel.exercise.hintsLeft + " left"
            onClicked: {
                panel.exercise.takeHint();
                panel.reveal(verdict);
            }
        },
        PushButton {
            text: "Restart"
            hint: panel.exercise.isFix ? "Go back to the starting code" : "Begin again, with no steps"
            onClicked: panel.exercise.startAgain()
        },
        PushButton {
            objectName: "judge"
            visible: panel.exercise.isFix || panel.away
            text: panel.away ? "Back to the code" : panel.exercise.judging ? "Cancel" : "Check my fix"
            hint: panel.away ? "" : "Search every interleaving of your code (Ctrl+Enter)"
            primary: true
            Layout.fillWidth: true
            onClicked: panel.away ? panel.exercise.showWork() : panel.exercise.judging ? panel.exercise.cancel() : panel.exercise.check()
        }
    ]

    Prose {
        width: panel.textWidth
        markdown: panel.exercise.task + "\n\n" + panel.exercise.terms

        Shortcut {
            sequences: ["Ctrl+Return", "Ctrl+Enter"]
            enabled: panel.visible
            onActivated: panel.exercise.check()
        }
    }

    Repeater {
        model: panel.exercise.hints.length

        Verdict {
            id: hint

            required property int index

            width: panel.textWidth
            headline: "Hint " + (index + 1)

            Prose {
                width: panel.textWidth - 20
                markdown: panel.exercise.hints[hint.index] ?? ""
            }
        }
    }

    Column {
        id: verdict

        spacing: 9

        Verdict {
            objectName: "judgement"
            width: panel.textWidth
            headline: panel.result === "" ? "" : panel.passed ? "Solved" : panel.result === "failed" ? "Not yet" : "It cannot be judged"
            tone: panel.passed ? Theme.holding : Theme.danger

            Words {
                width: panel.textWidth - 20
                text: panel.exercise.message
                wrapMode: Text.Wrap
            }

            PushButton {
                visible: panel.exercise.hasCounterexample
                text: "Show me how"
                hint: "Step through the schedule that breaks it"
                onClicked: panel.exercise.showCounterexample()
            }

            PushButton {
                visible: panel.passed
                text: "Save to hand in"
                hint: "A file that 'lockstep grade' can judge"
                onClicked: panel.exercise.chooseHandIn()
            }
        }

        Prose {
            width: panel.textWidth
            markdown: panel.exercise.debrief
        }
    }
}
