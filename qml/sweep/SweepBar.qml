import QtQuick
import QtQuick.Layouts
import Lockstep

Card {
    id: bar

    required property MeasureSession session

    objectName: "transport"
    implicitHeight: 50

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: 10
        anchors.rightMargin: 10
        spacing: 6

        PushButton {
            text: bar.session.sweeping ? "Cancel" : "Start sweep"
            hint: bar.session.sweeping ? "Stop, and keep what has been measured (Space)" : "Run the variants of “" + bar.session.form.labs[bar.session.form.lab] + "” in turn, as the panel sets out (Space)"
            primary: !bar.session.sweeping
            Layout.preferredWidth: 104
            onClicked: bar.session.sweeping ? bar.session.cancel() : bar.session.start()
        }

        ProgressTrack {
            share: bar.session.share
            Layout.fillWidth: true
            Layout.leftMargin: 6
            Accessible.name: bar.session.status
        }

        Note {
            objectName: "sweep status"
            text: bar.session.status
            Layout.leftMargin: 4
            Layout.rightMargin: 6
        }

        PushButton {
            text: "Open…"
            hint: "Overlay saved results, such as a classmate’s (Ctrl+O). Files can also be dropped here."
            onClicked: bar.session.askToOpen()
        }

        PushButton {
            text: "Save…"
            hint: "The selected sweep as JSON, with the machine’s description (Ctrl+S)"
            enabled: bar.session.results.hasRuns
            onClicked: bar.session.askToSave()
        }

        PushButton {
            text: "CSV…"
            hint: "A row for each run of the sweeps in the plot"
            enabled: bar.session.results.hasRuns
            onClicked: bar.session.askToExportCsv()
        }
    }
}
